"""The two servers, each on a store of its own with the same settings, and what they use."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

import psutil

from meeplehall.store.embedded.folder import private_store
from tests.support.service import Process, Service
from tests.support.waiting import eventually

_RIVAL = Path(__file__).parents[1] / "rival" / "server.js"

_ONE_ADDRESS = "guests=1000000 websockets=100000 open_tables=100000 requests=1000000"
"""Every limit is counted, but these are raised: the whole crowd calls from one address."""


@dataclass(frozen=True)
class Server:
    port: int
    redis_url: str
    processes: dict[str, psutil.Process]
    """By their job: `server`, `store` and, for Meeplehall, `worker`."""

    def cpu_seconds(self) -> dict[str, float]:
        return {job: _cpu_seconds(process) for job, process in self.processes.items()}

    def resident_bytes(self, job: str = "server") -> int:
        return self.processes[job].memory_info().rss


@contextmanager
def meeplehall() -> Iterator[Server]:
    """`meeplehall serve`, with one API process, one worker and its private store."""
    with (
        TemporaryDirectory() as folder,
        Service(Path(folder), workers=1, MEEPLEHALL_LIMIT=_ONE_ADDRESS) as service,
    ):
        service.once_ready()
        [store], [worker] = service.children("-server"), service.children("worker")
        api = psutil.Process(service.process.pid)
        yield Server(
            service.port, service.redis_url, {"server": api, "store": store, "worker": worker}
        )
        assert "Traceback" not in service.log, service.log


@contextmanager
def boardgame_io() -> Iterator[Server]:
    with (
        TemporaryDirectory() as folder,
        private_store(Path(folder)) as private,
        Process(Path(folder), *private.command) as store,
    ):
        eventually(lambda: private.has_loaded(is_alive=store.process.poll() is None))
        socket = unquote(private.url.removeprefix("unix://"))
        with Process(Path(folder), "node", _RIVAL, socket, NODE_ENV="production") as node:
            port = int(node.says(r"serving on port (\d+)")[1])
            pids = {"server": node.process.pid, "store": store.process.pid}
            yield Server(port, private.url, {job: psutil.Process(pid) for job, pid in pids.items()})


def _cpu_seconds(process: psutil.Process) -> float:
    """User and system time, with that of ended children, such as a store's rewrite of its file."""
    times = process.cpu_times()
    own = times.user + times.system
    if os.uname().sysname == "Linux":  # The process's CPU clock is finer than those 10 ms ticks.
        own = time.clock_gettime(~process.pid << 3 | 2)
    return own + times.children_user + times.children_system
