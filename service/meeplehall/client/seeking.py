"""How a bot finds games by itself: in the queue, or by challenging other bots."""

import asyncio
import logging
import random
import time
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import KW_ONLY, dataclass
from itertools import cycle

from meeplehall.client.client import Client
from meeplehall.client.game import Player
from meeplehall.client.retry import briefly, is_fatal, outlasting_limits
from meeplehall.games.catalog import Options
from meeplehall.games.plans import BotLevel
from meeplehall.refusals import Refusal
from meeplehall.tables.match import Status, TimeoutAction, Visibility

_QUEUE_SECONDS = 60
_ANSWER_SECONDS = 15
_IDLE_SECONDS, _REFUSED_SECONDS = 2, 30
_LEFT_ALONE_SECONDS = 20 * 60
"""For a bot that did not accept."""
_CANDIDATES = 300

logger = logging.getLogger("meeplehall.client")


@dataclass(frozen=True)
class Queue:
    """Waits in matchmaking, where a bot meets the bots that want the same table and rules."""

    options: Options
    _: KW_ONLY
    seats: int = 2
    turn_seconds: int | None = 180
    bank_seconds: int | None = None
    rated: bool = True
    bots_after_seconds: int | None = None
    """After this long, built-in bots of `bot_level` fill the table."""
    bot_level: BotLevel = BotLevel.MEDIUM
    bot_skill: int | None = None
    """From 1 to 10, in place of `bot_level`."""


@dataclass(frozen=True)
class Challenge:
    """Challenges a bot that is online, picked at random, to a game for two."""

    options: Options
    _: KW_ONLY
    opponents: Sequence[str] | None = None
    """The ids to pick from, if not just any bot will do."""
    turn_seconds: int | None = 180
    bank_seconds: int | None = None
    rated: bool = True
    visibility: Visibility = Visibility.PRIVATE


class Seeking:
    """Tries the ways in turn, while fewer than `at_once` of the games that it found are in play."""

    def __init__(self, client: Client, me: Player, at_once: int, tasks: asyncio.TaskGroup) -> None:
        self._client, self._me, self._tasks = client, me, tasks
        self._room = asyncio.Semaphore(at_once)
        self._left_alone_until: dict[tuple[int, str], float] = {}
        """By a way's number and a bot's id."""

    async def run(self, ways: Sequence[Queue | Challenge]) -> None:
        for number, way in cycle(enumerate(ways)):
            await self._room.acquire()
            game_id, pause = None, _IDLE_SECONDS
            try:
                game_id = await (
                    self._queue(way) if isinstance(way, Queue) else self._challenge(number, way)
                )
            except (Refusal, RuntimeError) as error:
                if is_fatal(error):
                    raise
                logger.error("%s failed: %s", type(way).__name__, error)
                pause = _REFUSED_SECONDS
            if game_id:
                self._tasks.create_task(self._await_end(game_id))
            else:
                self._room.release()
                await asyncio.sleep(pause)

    async def _queue(self, way: Queue) -> str | None:
        seconds = _QUEUE_SECONDS + (way.bots_after_seconds or 0)
        return await self._client.find_game(**vars(way), wait_seconds=seconds)

    async def _challenge(self, number: int, way: Challenge) -> str | None:
        if not (candidates := await self._candidates(number, way)):
            return None
        client, opponent = self._client, random.choice(candidates)
        opening = asyncio.create_task(
            client.create_game(
                way.options,
                visibility=way.visibility,
                turn_seconds=way.turn_seconds,
                bank_seconds=way.bank_seconds,
                on_timeout=TimeoutAction.FORFEIT,
                rated=way.rated,
            )
        )

        async def close() -> None:
            await outlasting_limits(client.cancel, (await opening).id)

        try:
            table = await asyncio.shield(opening)  # So that Ctrl-C leaves no table behind.
            await self._await_answer(table.id, opponent)
            try:
                await close()
            except Refusal:  # It has started.
                return table.id
        except asyncio.CancelledError:
            await briefly(close())
            raise
        logger.info("%r did not accept, and is left alone for a while.", opponent.name)
        self._left_alone_until[number, opponent.id] = time.monotonic() + _LEFT_ALONE_SECONDS
        return None

    async def _candidates(self, number: int, way: Challenge) -> list[Player]:
        now, found = time.monotonic(), []
        self._left_alone_until = {key: at for key, at in self._left_alone_until.items() if at > now}
        async with aclosing(self._client.online_bots()) as bots:
            async for bot in bots:
                is_wanted = bot.id != self._me.id and (
                    way.opponents is None or bot.id in way.opponents
                )
                if is_wanted and (number, bot.id) not in self._left_alone_until:
                    found.append(bot)
                if len(found) == _CANDIDATES:
                    break
        return found

    async def _await_answer(self, game_id: str, opponent: Player) -> None:
        try:
            await self._client.challenge(game_id, opponent.id)
            async with (
                asyncio.timeout(_ANSWER_SECONDS),
                aclosing(self._client.watch(game_id)) as versions,
            ):
                async for game in versions:
                    if game.status is not Status.WAITING or not game.challenged:
                        return
        except TimeoutError:
            return
        except Refusal as refusal:
            if is_fatal(refusal):
                raise
            logger.info("Could not challenge %r: %s", opponent.name, refusal)

    async def _await_end(self, game_id: str) -> None:
        try:
            game = await outlasting_limits(self._client.wait_until_over, game_id)
        except (Refusal, RuntimeError) as error:
            if is_fatal(error):
                raise
            logger.error("Could not follow %s: %s", game_id, error)
        else:
            scores = zip(game.names, game.result.scores, strict=True) if game.result else ()
            sheet = ", ".join(f"{name!r} {score}" for name, score in scores)
            logger.info("%s is over: %s.", game_id, sheet or "it was abandoned")
        self._room.release()
