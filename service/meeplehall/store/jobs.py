"""Handing work to RQ. A job is a function's name and a few ids, as JSON: it holds no secret."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

import redis
import redis.asyncio
from msgspec import json, structs
from rq import Queue, Worker
from rq.serializers import JSONSerializer

from meeplehall.store.connection import or_unavailable, script
from meeplehall.store.keys import Keys
from meeplehall.tables.waits import BotTurn, Scoring, Task

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE_SECONDS = 6
"""A job that has left its queue, and is not done this long after it was issued, counts as lost."""

_SWEEP_SIZE = 200
_JOB_TIMEOUT_SECONDS = 60
_FAILURE_SECONDS = 60 * 60

_FUNCTIONS = {
    BotTurn: "meeplehall_workers.jobs.turns.play_bot_turn",
    Scoring: "meeplehall_workers.jobs.scoring.score_game",
}
_ANSWER = "meeplehall_workers.jobs.advice.answer_question"

logger = logging.getLogger(__name__)


def queues(connection: redis.Redis, keys: Keys) -> list[Queue]:
    """In the order in which workers serve them: games go before advice."""
    return [
        Queue(keys.queue(name), connection, serializer=JSONSerializer)
        for name in ("games", "advice")
    ]


class Jobs:
    def __init__(self, store: redis.asyncio.Redis, blocking: redis.Redis, keys: Keys) -> None:
        self._keys = keys
        self._overdue = script(store, "overdue")
        self._games, self._advice = queues(blocking, keys)
        self._thread = ThreadPoolExecutor(1, "enqueue")

    def issue_soon(self, tasks: Iterable[Task]) -> None:
        """Neither waits nor fails: the tasks are noted as due, so a sweep makes up for a loss."""

        def issue(task: Task) -> None:
            try:
                self._issue(task)
            except redis.RedisError as error:
                logger.warning("%s is left to the sweeper: %s", task, error)

        for task in tasks:
            self._thread.submit(issue, task)

    @or_unavailable
    async def issue_overdue(self) -> None:
        while tasks := await self._overdue([self._keys.due], [PATIENCE_SECONDS, _SWEEP_SIZE]):
            for task in tasks:
                await self._in_thread(self._issue, json.decode(task, type=Task))

    @or_unavailable
    async def issue_question(self, question_id: str) -> None:
        await self._in_thread(self._enqueue, self._advice, _ANSWER, (question_id,))

    @or_unavailable
    async def has_workers(self) -> bool:
        return await self._in_thread(Worker.count, queue=self._advice) > 0

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _issue(self, task: Task) -> None:
        self._enqueue(self._games, _FUNCTIONS[type(task)], structs.astuple(task))

    def _enqueue(self, queue: Queue, function: str, args: tuple[object, ...]) -> None:
        job_id = "-".join([queue.name, *map(str, args)])
        if queue.get_job_position(job_id) is None:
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
