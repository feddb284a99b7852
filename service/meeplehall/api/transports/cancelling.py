"""Ending an operation whose client has left."""

import asyncio

_AGAIN_SECONDS = 0.5


def see_it_ends(task: asyncio.Task[None] | None) -> None:
    """Cancels a cancelled task again for as long as it lives.

    redis-py writes under `asyncio.wait_for`, which in Python 3.11 loses a cancellation that comes
    as the write ends. A subscription would then wait for news with nobody to tell.
    """
    if task and not task.done():
        task.get_loop().call_later(_AGAIN_SECONDS, _again, task)


def _again(task: asyncio.Task[None]) -> None:
    task.cancel()
    see_it_ends(task)
