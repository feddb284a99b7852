"""The RQ queues, and which work goes in which."""

import redis
from rq import Queue
from rq.serializers import JSONSerializer

from meeplehall.games.plans import BotLevel
from meeplehall.store.redis.keys import Keys
from meeplehall.tables.match import Match
from meeplehall.tables.waits import is_attended

GAMES, HARD, HINTS, ADVICE, UNATTENDED = "games", "hard", "hints", "advice", "unattended"
WEBHOOKS = "webhooks"

WORKER_QUEUES = {GAMES: 1, HARD: 2, HINTS: 2, ADVICE: 3, UNATTENDED: 4}
"""With their ranks. The lowest is served first, and equal ones in turn."""

BASE_QUEUE = {HARD: GAMES, UNATTENDED: GAMES, HINTS: ADVICE}
"""For each queue that a worker of an earlier release does not serve, the one that it does."""

_LEASE_SECONDS = 30
_ALL_QUEUES_LEASE = "serving-all-queues"


def queue_named(name: str, connection: redis.Redis, keys: Keys) -> Queue:
    return Queue(keys.queue(name), connection, serializer=JSONSerializer)


def queue_for_turn(match: Match, seat: int) -> str:
    if not is_attended(match):
        return UNATTENDED
    bot = match.bot_for(seat)
    return HARD if bot and bot.level is BotLevel.HARD else GAMES


def renew_worker_leases(connection: redis.Redis, keys: Keys) -> None:
    """A worker repeats this while it lives, so that one read tells which queues are served."""
    with connection.pipeline() as pipeline:
        for lease in (keys.advising, keys.named(_ALL_QUEUES_LEASE)):
            pipeline.set(lease, "yes", ex=_LEASE_SECONDS)
        pipeline.execute()


def are_only_base_queues_served(connection: redis.Redis, keys: Keys) -> bool:
    """True while there are workers, and all are of an earlier release."""
    any_worker, current_worker = connection.mget(keys.advising, keys.named(_ALL_QUEUES_LEASE))
    return bool(any_worker and not current_worker)
