"""What players do at a table, apart from moving. Each returns the caller's sight, or refuses."""

from collections.abc import Awaitable, Callable, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from meeplehall.games.catalog import Options
from meeplehall.hall.ids import is_id, tidy_invite_code
from meeplehall.hall.play.clocks import Clocks
from meeplehall.hall.play.declines import refusal_to_challenge
from meeplehall.hall.play.idempotency import Request
from meeplehall.hall.play.ledger import Decide, Ledger
from meeplehall.hall.quotas import Quotas
from meeplehall.hall.social.targets import no_such_player
from meeplehall.refusals import ErrorCode, Refusal
from meeplehall.store.play.idempotency import IdempotencyKey
from meeplehall.store.store import Store
from meeplehall.tables import commands
from meeplehall.tables.commands import Command
from meeplehall.tables.match import Match, Status, Table
from meeplehall.tables.players import BUILT_IN_BOTS, Player
from meeplehall.tables.preludes import SetUp
from meeplehall.tables.rematches import next_rotation
from meeplehall.tables.seating import check_table
from meeplehall.tables.sight import Sight, may_see, no_such_game, sight_if_visible, sight_of
from meeplehall.tables.turns import seat_for


class Commands:
    def __init__(self, store: Store, ledger: Ledger, clocks: Clocks, quotas: Quotas) -> None:
        self._quotas = quotas
        self._store = store
        self._ledger = ledger
        self._clocks = clocks

    async def create(self, request: Request, table: Table, options: Options) -> Sight:
        async def set_up() -> SetUp:
            return SetUp(table, options)

        check_table(table, options)
        return await self.open_table(request, (table, options), set_up)

    async def open_table(
        self, request: Request, asked: object, set_up: Callable[[], Awaitable[SetUp]]
    ) -> Sight:
        """`asked` tells one request from another. A retry does not call `set_up`."""
        key, made = request.key("create", asked), None
        while (game_id := await self._store.receipts.outcome(key)) is None:
            table, options, prelude = made = made or await set_up()
            opening = replace(self._ledger.opening(request.caller, table, options), prelude=prelude)
            transaction = await self._quotas.transaction_for_new_table(request.caller.id)
            if match := await self._ledger.commit(None, [opening], key, transaction):
                return sight_of(match, request.caller.id)
        return sight_of(await self._ledger.load(game_id), request.caller.id)

    async def invited_to(self, invite_code: str, address: str) -> str:
        """The id of the game that has this code."""
        await self._quotas.spend("invite_guesses", address)
        if game_id := await self._store.games.id_for_invite(tidy_invite_code(invite_code)):
            self._quotas.refund("invite_guesses", address)
            return game_id
        raise Refusal(ErrorCode.NOT_FOUND, "No game has this invite code.")

    async def join(self, request: Request, game_id: str) -> Sight | None:
        """For a caller who has shown that it is invited."""
        return await self._join(request, game_id, request.key(game_id, "join"))

    async def challenge(self, request: Request, game_id: str, player_id: str) -> Sight | None:
        account = await self._store.accounts.load(player_id if is_id("player", player_id) else None)
        refusal = account and await refusal_to_challenge(self._store, request.caller.id, account.id)

        def decide(match: Match) -> list[Command]:
            _check_knows_of(match, request.caller)
            if player_id in BUILT_IN_BOTS:
                raise Refusal(ErrorCode.NOT_FOUND, "A built-in bot takes no challenge. Use addBot.")
            if account is None:
                raise no_such_player()
            if refusal:
                raise refusal
            return [commands.Challenge(request.caller.id, account.player)]

        key = request.key(game_id, ("challenge", player_id))
        return await self._change(request, game_id, decide, key)

    async def submit(
        self, request: Request, game_id: str, command: Command, seat: int | None = None
    ) -> Sight | None:
        """The sight is that of `seat`, which the command names too."""
        decide = if_known_to(request.caller, command)
        match = await self._clocks.change(game_id, decide, request.key(game_id, command))
        return sight_if_visible(match, request.caller.id, seat)

    async def rematch(self, request: Request, game_id: str) -> Sight | None:
        """The first to ask opens the table and challenges the others. Those who follow join it."""
        old = await self._game_to_repeat(request.caller, game_id)
        key = request.key(game_id, "rematch", is_own=True)
        while (made_id := await self._store.receipts.outcome(key)) is None:
            open_id = await self._store.games.id_of_rematch(old.id)
            offered = await self._ledger.find(open_id) if open_id else None
            if offered and offered.status is not Status.ABANDONED:
                return await self._join(request, offered.id, key)
            invitations = await self._invitations(request.caller, old.players)
            opening = self._opening_of_rematch(request.caller, old, invitations)
            transaction = await self._quotas.transaction_for_new_table(request.caller.id)
            await self._store.ended.keep_in_redis(transaction, old.id)
            self._store.games.stage_rematch(transaction, old.id, open_id, opening.game_id)
            if match := await self._ledger.commit(None, [opening, *invitations], key, transaction):
                return sight_of(match, request.caller.id)
        return sight_if_visible(await self._ledger.load(made_id), request.caller.id)

    async def _game_to_repeat(self, caller: Player, game_id: str) -> Match:
        """Asking at a rematch that was called off is asking again for the game before it."""
        old = await self._ledger.load_for(caller.id, game_id)
        seat_for(old, caller.id)
        if not old.status.is_over:
            raise Refusal(ErrorCode.WRONG_PHASE, "A rematch follows a game that is over.")
        if old.rotation and old.rematch_of and old.state is None:
            return await self._ledger.load(old.rematch_of)
        return old

    def _opening_of_rematch(
        self, host: Player, old: Match, invitations: Sequence[Command]
    ) -> commands.Open:
        options = old.rules.without_preset(old.options)  # The old game's record shows it.
        opening = self._ledger.opening(host, replace(old.table, from_turn=UNSET), options, old.id)
        if old.state is None:  # It never filled up, so it opens again as an ordinary table.
            return opening
        players = 1 + sum(
            len(old.seats_of(each.player.id)) if isinstance(each, commands.Challenge) else 1
            for each in invitations
        )
        if players < old.rules.seats[0]:
            message = "The other players have deleted their accounts, or are banned."
            raise Refusal(ErrorCode.NOT_FOUND, message)
        table = replace(opening.table, seats=players)
        return replace(opening, table=table, rotation=next_rotation(old))

    async def _invitations(self, host: Player, players: Sequence[Player]) -> list[Command]:
        others = [each.id for each in dict.fromkeys(players) if each.level is None and each != host]
        accounts = [it for it in await self._store.accounts.load_many(others) if it and not it.bans]
        for account in accounts:
            if refusal := await refusal_to_challenge(self._store, host.id, account.id):
                raise refusal
        return [
            *[commands.TakeAnotherSeat(host.id)] * (players.count(host) - 1),
            *(commands.Challenge(host.id, account.player) for account in accounts),
            *(commands.AddBot(host.id, bot.level, bot.skill) for bot in players if bot.level),
        ]

    async def _join(
        self, request: Request, game_id: str, key: IdempotencyKey | None
    ) -> Sight | None:
        def decide(match: Match) -> list[Command]:
            is_seated = match.seat_of(request.caller.id) is not None
            return [] if is_seated else [commands.Join(request.caller)]

        return await self._change(request, game_id, decide, key)

    async def _change(
        self, request: Request, game_id: str, decide: Decide, key: IdempotencyKey | None
    ) -> Sight | None:
        return sight_if_visible(await self._clocks.change(game_id, decide, key), request.caller.id)


def if_known_to(caller: Player, command: Command) -> Decide:
    """Gives the command, unless the game is hidden from the caller."""

    def decide(match: Match) -> list[Command]:
        _check_knows_of(match, caller)
        return [command]

    return decide


def _check_knows_of(match: Match, caller: Player) -> None:
    if not (may_see(match, caller.id) or match.challenge_to(caller.id)):
        raise no_such_game()
