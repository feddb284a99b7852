"""Handing work to RQ. A job is a function's name and a few ids, as JSON: it holds no secret."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import ParamSpec, TypeVar

import redis
from msgspec import structs
from rq import Queue
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.utils import as_text, now, utcparse

from meeplehall.store.connection import or_unavailable
from meeplehall.store.keys import Keys
from meeplehall.tables.notices import Notice
from meeplehall.tables.waits import BotTurn, Scoring, Task

P = ParamSpec("P")
T = TypeVar("T")

_JOB_TIMEOUT_SECONDS = 60
_FAILURE_SECONDS = 60 * 60

_LOST_AFTER = timedelta(seconds=5.25)
"""Longer than a bot may think or a webhook may take: such a job has died with its worker."""

GAMES, ADVICE, WEBHOOKS = "games", "advice", "webhooks"

_JOBS = {
    BotTurn: (GAMES, "meeplehall_workers.jobs.turns.play_bot_turn"),
    Scoring: (GAMES, "meeplehall_workers.jobs.scoring.score_game"),
    Notice: (WEBHOOKS, "meeplehall_workers.jobs.webhooks.deliver"),
}
_ANSWER = "meeplehall_workers.jobs.advice.answer_question"

logger = logging.getLogger(__name__)


def queue_named(name: str, connection: redis.Redis, keys: Keys) -> Queue:
    return Queue(keys.queue(name), connection, serializer=JSONSerializer)


def _is_running(queue: Queue, job_id: str) -> bool:
    status, started_at = queue.connection.hmget(Job.key_for(job_id), ["status", "started_at"])
    if status != b"started" or not started_at:
        return False
    return now() - utcparse(as_text(started_at)) < _LOST_AFTER


class Jobs:
    def __init__(self, connection: redis.Redis, keys: Keys) -> None:
        self._queues = {
            name: queue_named(name, connection, keys) for name in (GAMES, ADVICE, WEBHOOKS)
        }
        self._thread = ThreadPoolExecutor(1, "enqueue")

    def issue_soon(self, tasks: Iterable[Task | Notice]) -> None:
        """Neither waits nor fails: the tasks are on the agenda, so a sweep makes up for a loss."""

        def issue(task: Task | Notice) -> None:
            try:
                self._enqueue(*_JOBS[type(task)], structs.astuple(task))
            except redis.RedisError as error:
                logger.warning("%s is left to the sweeper: %s", task, error)

        for task in tasks:
            self._thread.submit(issue, task)

    @or_unavailable
    async def issue_question(self, question_id: str) -> None:
        await self._in_thread(self._enqueue, ADVICE, _ANSWER, (question_id,))

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _enqueue(self, name: str, function: str, args: tuple[object, ...]) -> None:
        queue = self._queues[name]
        job_id = "-".join([queue.name, *map(str, args)])
        if queue.get_job_position(job_id) is None and not _is_running(queue, job_id):
            queue.enqueue_call(
                function,
                args,
                job_id=job_id,
                timeout=_JOB_TIMEOUT_SECONDS,
                result_ttl=0,
                failure_ttl=_FAILURE_SECONDS,
            )

    async def _in_thread(self, call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self._thread.submit(call, *args, **kwargs))
