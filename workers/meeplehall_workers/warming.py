"""Getting the kernels ready before the first job."""

import fcntl
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from numba.core import event

from meeplehall_workers.bots.catalog import BOTS

logger = logging.getLogger(__name__)


class _Announcer(event.Listener):  # type: ignore[misc]
    has_spoken = False

    def on_start(self, event: event.Event) -> None:
        if not self.has_spoken:
            logger.info("Compiling the bots. This happens once, and takes about a minute.")
        self.has_spoken = True

    def on_end(self, event: event.Event) -> None:
        pass


def load_kernels() -> bool:
    """A failure is logged and no more: scoring needs no kernel, and a bot can still move."""
    announcer, is_whole = _Announcer(), True
    with _one_at_a_time(), event.install_listener("numba:compile", announcer):
        for bots in BOTS.values():
            try:
                bots.warm_up()
            except Exception:
                logger.exception("A game's kernels could not be loaded.")
                is_whole = False
    if announcer.has_spoken and is_whole:
        logger.info("The bots are compiled.")
    return is_whole


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Of workers that start together, one compiles and the others load what it leaves."""
    with Path(__file__).open("rb") as lock:
        with suppress(OSError):  # Where files cannot be locked, each compiles.
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
