"""Spreading the deals of a match over the cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice

from meeplehall_workers.arena.errors import BotFailed
from meeplehall_workers.arena.match import Match, Showing, play_deal

_DEALS_AHEAD = 4
"""For each process, so that none idles while a slow deal is awaited."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_deals(match: Match, deals: int, jobs: int) -> Generator[list[Showing], None, None]:
    """Yields each deal's result in order. One job plays in this process, where a debugger works."""
    if jobs == 1:
        yield from (play_deal(match, deal) for deal in range(deals))
        return
    try:
        with _pool(match, jobs) as pool:
            submitted = (pool.submit(play_deal, match, deal) for deal in range(deals))
            with _interrupts_ignored():
                pending = deque(islice(submitted, jobs * _DEALS_AHEAD))
            while pending:
                yield pending.popleft().result()
                pending.extend(islice(submitted, 1))
    except BrokenProcessPool:
        raise BotFailed(
            "A process died in the middle of a game: a bot crashed it, or memory ran out."
        ) from None


@contextmanager
def _pool(match: Match, jobs: int) -> Iterator[ProcessPoolExecutor]:
    """A pool that ends at once, without playing out the deals that it has begun."""
    strangers = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _join, (match,)) as pool:
        try:
            yield pool
        finally:
            for process in set(multiprocessing.active_children()) - strangers:
                process.kill()


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Processes that start meanwhile ignore Ctrl-C for good, which leaves it to their parent."""
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _join(match: Match) -> None:
    sys.stdout = sys.stderr  # What a bot prints must stay out of the results.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    match.load_own_bots()
    match.load_kernels()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
