"""A whole bot from one function for each game that it plays."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeAlias

from meeplehall.client.client import Client
from meeplehall.games.catalog import Move
from meeplehall.refusals import ErrorCode, Refusal

Choose: TypeAlias = Callable[[Any, Sequence[Any]], Move]
"""Takes the seat's view and its legal moves, and returns one of them."""

_OVERTAKEN = {
    ErrorCode.FORBIDDEN,  # It has forfeited meanwhile.
    ErrorCode.NOT_FOUND,
    ErrorCode.NOT_YOUR_TURN,
    ErrorCode.STALE_VERSION,
    ErrorCode.WRONG_PHASE,
}

logger = logging.getLogger("meeplehall.client")


def run_bot(
    *,
    parade: Choose | None = None,
    carcassonne: Choose | None = None,
    url: str | None = None,
    token: str | None = None,
) -> None:
    """Plays until Ctrl-C. `url` and `token` default to MEEPLEHALL_URL and MEEPLEHALL_TOKEN."""

    async def run() -> None:
        async with Client(url, token) as client:
            await play_as_bot(client, parade=parade, carcassonne=carcassonne)

    logging.basicConfig(format="%(asctime)s %(message)s")
    logger.setLevel(logging.INFO)
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(run())
    except (Refusal, ConnectionError) as error:
        raise SystemExit(f"Error: {error}") from error


async def play_as_bot(
    client: Client, *, parade: Choose | None = None, carcassonne: Choose | None = None
) -> None:
    """Accepts challenges to the games that it can play, declines others, and makes its moves.

    Like the built-in bots, it agrees to take back.

    An exception from a function ends this. The turn is not lost: it waits for the next run.
    """
    if (me := await client.me()) is None:
        raise Refusal(
            ErrorCode.UNAUTHENTICATED,
            "The bot has no valid token. Get one from createBot, and set MEEPLEHALL_TOKEN.",
        )
    logger.info("%r is ready. Challenge it by its id, %s.", me.name, me.id)
    choosers = {"parade": parade, "carcassonne": carcassonne}
    tasks = [asyncio.create_task(job(client, choosers)) for job in (_answer, _move)]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def _answer(client: Client, choosers: Mapping[str, Choose | None]) -> None:
    async for game in client.challenges():
        with _unless_overtaken():
            await client.answer_challenge(game.id, accept=choosers[game.kind] is not None)


async def _move(client: Client, choosers: Mapping[str, Choose | None]) -> None:
    async for game in client.turns():
        if game.undo_to_answer:
            with _unless_overtaken():
                await client.answer_undo(game.id, game.undo_to_answer, agree=True)
        elif game.moves and (choose := choosers[game.kind]):
            # In a thread, so that the connection stays alive while the bot thinks.
            move = await asyncio.to_thread(choose, game.view, game.moves)
            with _unless_overtaken():
                await client.play(game, move)


@contextmanager
def _unless_overtaken() -> Iterator[None]:
    """A notice can be a repeat, or out of date. A newer one follows if anything is still owed."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code not in _OVERTAKEN:
            raise
