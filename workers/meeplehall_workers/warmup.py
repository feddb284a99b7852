"""Loads the bots' kernels, compiling them if need be, before the first job."""

import fcntl
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from numba.core import event

from meeplehall_workers.bots.catalog import BOTS

_RESTARTED = "_MEEPLEHALL_STARTED_AFRESH"

logger = logging.getLogger(__name__)


class _CompileListener(event.Listener):  # type: ignore[misc]
    has_compiled = False

    def on_start(self, event: event.Event) -> None:
        if not self.has_compiled:
            logger.info("Compiling the bots. This happens once, and takes a minute or two.")
        self.has_compiled = True

    def on_end(self, event: event.Event) -> None:
        pass


class LoadResult(NamedTuple):
    all_loaded: bool
    has_compiled: bool


def load_kernels() -> LoadResult:
    """A failure is only logged: scoring needs no kernel, and a bot can still move."""
    listener, all_loaded = _CompileListener(), True
    with _compile_lock(), event.install_listener("numba:compile", listener):
        for bots in BOTS.values():
            try:
                bots.warm_up()
            except Exception:
                logger.exception("A game's kernels could not be loaded.")
                all_loaded = False
    if listener.has_compiled and all_loaded:
        logger.info("The bots are compiled.")
    return LoadResult(all_loaded, listener.has_compiled)


def restart_process() -> None:
    """Re-executes this process, once at most, to free the memory that the compiler keeps."""
    if _RESTARTED not in os.environ:
        os.execve(
            sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {_RESTARTED: "yes"}
        )


@contextmanager
def _compile_lock() -> Iterator[None]:
    """Of workers that start together, one compiles and the others load what it leaves."""
    with Path(__file__).open("rb") as lock:
        with suppress(OSError):  # Where files cannot be locked, each compiles.
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
