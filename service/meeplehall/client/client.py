"""The API as Python methods."""

import logging
import os
from collections.abc import AsyncGenerator, Collection
from contextlib import aclosing
from typing import Self

from meeplehall.client.connection import Connection, Json
from meeplehall.client.dialect import Argument, Dialect, Mutation
from meeplehall.client.game import DIALECTS, GAME_FRAGMENT, PLAYER, Game, Player
from meeplehall.client.matchmaking import wait_in_queue
from meeplehall.client.operations import ERROR, all_nodes, mutate
from meeplehall.client.tournaments import Tournaments
from meeplehall.games.catalog import Move, Options, rules_for
from meeplehall.games.plans import BotLevel
from meeplehall.refusals import ErrorCode, Refusal, invalid
from meeplehall.tables.match import Status, TimeoutAction, Visibility

USUAL_URL = "http://127.0.0.1:8000/graphql"

logger = logging.getLogger("meeplehall.client")


class Client:
    """Use it with `async with`. A refusal is raised as a Refusal, with the server's code.

    While the server or its store is away, calls wait and try again; each change carries a
    request id, so it counts once. Bound a call with `asyncio.timeout` if it must not wait.
    """

    def __init__(self, url: str | None = None, token: str | None = None) -> None:
        """The defaults are the variables MEEPLEHALL_URL and MEEPLEHALL_TOKEN."""
        self._connection = Connection(
            url or os.environ.get("MEEPLEHALL_URL") or USUAL_URL,
            token or os.environ.get("MEEPLEHALL_TOKEN"),
        )
        self.tournaments = Tournaments(self._connection)

    async def __aenter__(self) -> Self:
        await self._connection.open()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._connection.close()

    @property
    def token(self) -> str | None:
        return self._connection.token

    async def execute(self, query: str, **variables: object) -> Json:
        """Any query or mutation. It may be sent twice, so give a mutation a requestId."""
        return await self._connection.execute(query, variables)

    def nodes(self, field: str, selection: str, /, **arguments: Argument) -> AsyncGenerator[Json]:
        """All entries of any list, page by page. It waits out rate limits."""
        return all_nodes(self._connection, field, arguments, selection)

    async def sign_in_as_guest(self, name: str) -> Player:
        """From now on this client is that player. Keep `token` to be them again."""
        player, self._connection.token = await self._new_account("signInAsGuest", name)
        await self._connection.close()
        return player

    async def create_bot(self, name: str) -> tuple[Player, str]:
        """A bot account of yours, and its token."""
        return await self._new_account("createBot", name)

    async def delete_bot(self, bot_id: str) -> None:
        """For good. It resigns its games, and you can no longer see the private ones."""
        await self.execute(
            f"mutation($id: ID!) {{ deleteBot(botId: $id) {{ {ERROR} }} }}", id=bot_id
        )

    async def online_bots(self) -> AsyncGenerator[Player]:
        """The bot accounts that listen for challenges now."""
        async with aclosing(self.nodes("onlineBots", "id name isBot")) as bots:
            async for bot in bots:
                yield Player.read(bot)

    async def me(self) -> Player | None:
        me = (await self.execute("{ me { id name isBot } }"))["me"]
        return Player.read(me) if me else None

    async def game(self, game_id: str, *, seat: int | None = None) -> Game | None:
        """If you hold several seats, it is the view of `seat`, or else of the one to move."""
        query = (
            f"query($id: ID!) {{ game(id: $id{_seat_text(seat)}) {{ ...Whole }} }} {GAME_FRAGMENT}"
        )
        game = (await self.execute(query, id=game_id))["game"]
        return Game.read(game) if game else None

    def games(
        self,
        *,
        bot_id: str | None = None,
        statuses: Collection[Status] | None = None,
        rated: bool | None = None,
    ) -> AsyncGenerator[Game]:
        """Your games or, as their spectator, those of a bot of yours. Unfinished ones first."""
        if bot_id is None:
            return self._games("myGames", statuses, rated)
        return self._games("botGames", statuses, rated, botId=_id(bot_id))

    def public_games(
        self,
        *,
        player_id: str | None = None,
        statuses: Collection[Status] | None = None,
        rated: bool | None = None,
    ) -> AsyncGenerator[Game]:
        """Everybody's, or one player's: those in play, and then the finished ones."""
        return self._games("publicGames", statuses, rated, playerId=Argument("ID", player_id))

    async def find_game(
        self,
        options: Options,
        *,
        seats: int = 2,
        turn_seconds: int | None = 180,
        bank_seconds: int | None = None,
        rated: bool = True,
        bots_after_seconds: int | None = None,
        bot_level: BotLevel = BotLevel.MEDIUM,
        bot_skill: int | None = None,
        wait_seconds: float | None = None,
    ) -> str | None:
        """Waits in matchmaking, and gives the game's id. None if the ticket or the time ends first.

        A new wish replaces your ticket, so wait for one game at a time.
        """
        if rules_for(options).is_preset(options):
            raise invalid("Matchmaking takes no preset order.")
        wish = {
            "seats": seats,
            "turnSeconds": turn_seconds,
            "bankSeconds": bank_seconds,
            "rated": rated,
            "botsAfterSeconds": bots_after_seconds,
            "botLevel": bot_level,
            "botSkill": bot_skill,
        }
        name, rules = _dialect_of(options).queueing(options)
        queueing = Mutation(name, rules | {"wish": Argument("WishInput!", wish)})
        return await wait_in_queue(self._connection, queueing, wait_seconds)

    async def create_game(
        self,
        options: Options,
        *,
        seats: int = 2,
        visibility: Visibility = Visibility.PRIVATE,
        first_seat: int | None = None,
        turn_seconds: int | None = None,
        bank_seconds: int | None = None,
        on_timeout: TimeoutAction = TimeoutAction.BOT_MOVES,
        rated: bool = False,
    ) -> Game:
        """`options` is a `parade.Options` or a `carcassonne.Options`."""
        name, arguments = _dialect_of(options).creating(options)
        table: Json = {
            "seats": seats,
            "visibility": visibility,
            "firstSeat": first_seat,
            "turnSeconds": turn_seconds,
            "bankSeconds": bank_seconds,
            "onTimeout": on_timeout,
            "rated": rated,
        }
        return await self._change(name, table=Argument("TableInput!", table), **arguments)

    async def record(self, game_id: str, *, details: bool = False) -> Json:
        """Of a finished game, with everything revealed. `details` adds ids, ratings and times."""
        query = "query($id: ID!, $details: Boolean!) { gameRecord(gameId: $id, details: $details) }"
        record: Json = (await self.execute(query, id=game_id, details=details))["gameRecord"]
        return record

    async def create_game_from_record(
        self,
        source: str | Json,
        turn: int,
        *,
        play_as: int = 0,
        visibility: Visibility = Visibility.PRIVATE,
        turn_seconds: int | None = None,
        bank_seconds: int | None = None,
        on_timeout: TimeoutAction = TimeoutAction.BOT_MOVES,
    ) -> Game:
        """`source` is a finished game's id, or a record. You take over its seat `play_as`."""
        table = {
            "visibility": visibility,
            "turnSeconds": turn_seconds,
            "bankSeconds": bank_seconds,
            "onTimeout": on_timeout,
        }
        is_id = isinstance(source, str) and "{" not in source
        return await self._change(
            "createGameFromRecord",
            gameId=Argument("ID", source if is_id else None),
            record=Argument("JSON", None if is_id else source),
            turn=Argument("Int!", turn),
            playAs=Argument("Int!", play_as),
            table=Argument("PracticeTableInput!", table),
        )

    async def take_another_seat(self, game_id: str) -> Game:
        return await self._change("takeAnotherSeat", gameId=_id(game_id))

    async def join(self, invite_code: str) -> Game:
        return await self._change("joinGame", inviteCode=Argument("String!", invite_code))

    async def add_bot(
        self, game_id: str, level: BotLevel = BotLevel.MEDIUM, *, skill: int | None = None
    ) -> Game:
        """A skill from 1 to 10 takes the place of the level."""
        strength = {"level": Argument("BotLevel!", level), "skill": Argument("Int", skill)}
        return await self._change("addBot", gameId=_id(game_id), **strength)

    async def challenge(self, game_id: str, player_id: str) -> Game:
        return await self._change("challenge", gameId=_id(game_id), playerId=_id(player_id))

    async def answer_challenge(self, game_id: str, *, accept: bool) -> None:
        arguments = {"gameId": _id(game_id), "accept": Argument("Boolean!", accept)}
        await mutate(self._connection, Mutation("answerChallenge", arguments))

    async def start(self, game_id: str) -> Game:
        return await self._change("startGame", gameId=_id(game_id))

    async def cancel(self, game_id: str) -> Game:
        """Closes a table of yours that has not started."""
        return await self._change("cancelGame", gameId=_id(game_id))

    async def play(self, game: Game, move: Move) -> Game:
        """Makes one of `game.moves`. STALE_VERSION if the game has moved on since.

        The answer is for the seat that moved, also if another of yours is next.
        """
        seat = _seat(game.my_seat if len(game.my_seats) > 1 else None)
        for dialect in DIALECTS.values():
            if isinstance(move, dialect.rules.move_types):
                name, arguments = dialect.moving(move, game.version)
                return await self._change(name, gameId=_id(game.id), **arguments, **seat)
        raise TypeError(f"{move!r} is not a move. Take one of `game.moves`.")

    async def resign(self, game_id: str, *, seat: int | None = None) -> Game:
        """All your seats, or only `seat`."""
        return await self._change("resign", gameId=_id(game_id), **_seat(seat))

    async def request_undo(self, game_id: str, *, seat: int | None = None) -> Game:
        return await self._change("requestUndo", gameId=_id(game_id), **_seat(seat))

    async def answer_undo(
        self, game_id: str, undo_id: str, *, agree: bool, seat: int | None = None
    ) -> Game:
        vote = Argument("Boolean!", agree)
        return await self._change(
            "answerUndo", gameId=_id(game_id), undoId=_id(undo_id), agree=vote, **_seat(seat)
        )

    async def watch(
        self, game_id: str, after_version: int | None = None, *, seat: int | None = None
    ) -> AsyncGenerator[Game]:
        """The game at each version, with no gap or repeat, until it is over."""
        query = (
            "subscription($id: ID!, $version: Int, $revision: String) { "
            "gameUpdates(gameId: $id, afterVersion: $version, afterRevision: $revision"
            f"{_seat_text(seat)}) {{ revision game {{ ...Whole }} }} }} {GAME_FRAGMENT}"
        )
        seen: Json = {"id": game_id, "version": after_version}
        answers = self._connection.stream(query, lambda: seen)
        async with aclosing(answers):
            async for answer in answers:
                game = Game.read(answer["gameUpdates"]["game"])
                seen.update(version=game.version, revision=answer["gameUpdates"]["revision"])
                yield game

    async def wait_until_over(self, game_id: str) -> Game:
        """The game, once it is finished or abandoned."""
        query = "subscription($id: ID!) { gameUpdates(gameId: $id) { version } }"
        async with aclosing(self._connection.stream(query, lambda: {"id": game_id})) as versions:
            async for _ in versions:
                pass
        if game := await self.game(game_id):
            return game
        raise Refusal(ErrorCode.NOT_FOUND, "The game is over, and has been deleted.")

    def turns(self) -> AsyncGenerator[Game]:
        """Each game in which you owe a move or a vote: now, and from now on. It may repeat."""
        return self._notices("myTurns")

    def challenges(self) -> AsyncGenerator[Game]:
        """Each table to which you are challenged: now, and from now on. One may come twice."""
        return self._notices("myChallenges")

    async def _notices(self, field: str) -> AsyncGenerator[Game]:
        query = f"subscription {{ {field} {{ game {{ ...Whole }} }} }} {GAME_FRAGMENT}"
        async with aclosing(self._connection.stream(query, dict)) as answers:
            async for answer in answers:
                if game := _if_readable(answer[field]["game"]):
                    yield game

    async def _games(
        self,
        field: str,
        statuses: Collection[Status] | None,
        rated: bool | None,
        **arguments: Argument,
    ) -> AsyncGenerator[Game]:
        only = {"statuses": None if statuses is None else list(statuses), "rated": rated}
        arguments |= {"filter": Argument("GameFilter!", only)}
        games = all_nodes(self._connection, field, arguments, "...Whole", GAME_FRAGMENT)
        async with aclosing(games):
            async for each in games:
                if game := _if_readable(each):
                    yield game

    async def _new_account(self, field: str, name: str) -> tuple[Player, str]:
        query = f"mutation($name: String!) {{ {field}(name: $name) {{ token {PLAYER} {ERROR} }} }}"
        payload = (await self.execute(query, name=name))[field]
        return Player.read(payload["player"]), payload["token"]

    async def _change(self, name: str, /, **arguments: Argument) -> Game:
        mutation = Mutation(name, arguments)
        payload = await mutate(self._connection, mutation, "game { ...Whole }", GAME_FRAGMENT)
        if payload["game"]:
            return Game.read(payload["game"])
        raise Refusal(ErrorCode.NOT_FOUND, "The change is made, but you cannot see the game.")


def _if_readable(game: Json) -> Game | None:
    """A later server may know more games or rules. One such table must not hide the others."""
    try:
        return Game.read(game) if game["__typename"] in DIALECTS else None
    except Exception:
        logger.exception("This client cannot read %s, and leaves it out.", game["id"])
        return None


def _dialect_of(options: Options) -> Dialect:
    [dialect] = (each for each in DIALECTS.values() if each.rules is rules_for(options))
    return dialect


def _id(value: str) -> Argument:
    return Argument("ID!", value)


def _seat(seat: int | None) -> dict[str, Argument]:
    return {"seat": Argument("Int", seat)}


def _seat_text(seat: int | None) -> str:
    return "" if seat is None else f", seat: {seat:d}"
