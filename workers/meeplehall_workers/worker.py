"""One worker: it loads the kernels, then runs jobs in its own process until it is stopped."""

import asyncio
import logging
import time
from collections.abc import Callable
from signal import SIGINT, SIGTERM, default_int_handler, signal
from typing import Any

from redis import RedisError
from rq import SimpleWorker
from rq.serializers import JSONSerializer

from meeplehall.hall import Hall
from meeplehall.store.connection import connect_blocking
from meeplehall.store.jobs import queues
from meeplehall.store.keys import Keys
from meeplehall.store.store import Store
from meeplehall_workers.jobs.workplace import WORKPLACE, Workplace
from meeplehall_workers.warming import load_kernels

_RECONNECT_SECONDS = 1

_HEARTBEAT_SECONDS = 20
"""RQ waits 15 s less than this for a job, and 10 s more before it finds a connection dead."""

logger = logging.getLogger(__name__)


class _Worker(SimpleWorker):
    """Does not fork, which would cost more than a bot's turn."""

    max_connection_wait_time = _RECONNECT_SECONDS
    is_stopped = False
    on_ready: Callable[[], None]

    def bootstrap(self, *args: Any, **kwargs: Any) -> None:
        super().bootstrap(*args, **kwargs)
        self.on_ready()

    def handle_warm_shutdown_request(self) -> None:
        self.is_stopped = True


def work(url: str, keys: Keys, bot_think_ms: int, on_ready: Callable[[], None]) -> None:
    load_kernels()
    store = Store(url, keys)
    with asyncio.Runner() as loop:
        WORKPLACE.set(Workplace(store, Hall(store), loop, bot_think_ms))
        try:
            while not _work_until_stopped_or_cut_off(url, keys, on_ready):
                for number in (SIGINT, SIGTERM):
                    signal(number, default_int_handler)
                time.sleep(_RECONNECT_SECONDS)
        finally:
            loop.run(store.close())


def _work_until_stopped_or_cut_off(url: str, keys: Keys, on_ready: Callable[[], None]) -> bool:
    """True if stopped. RQ itself gives up when the store goes away in the middle of a job."""
    worker = None
    try:
        connection = connect_blocking(url)
        worker = _Worker(
            queues(connection, keys),
            connection=connection,
            serializer=JSONSerializer,
            worker_ttl=_HEARTBEAT_SECONDS,
        )
        worker.on_ready = on_ready
        worker.work(logging_level="WARNING")
    except RedisError as error:
        logger.warning("The store is out of reach: %s", error)
    return worker is not None and worker.is_stopped
