"""Reaching Redis, and what callers hear when it cannot be reached."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from importlib.resources import files
from typing import Any, ParamSpec, TypeVar

import redis
import redis.asyncio
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.commands.core import AsyncScript

from meeplehall.refusals import ErrorCode, Refusal
from meeplehall.store.keys import Keys

P = ParamSpec("P")
T = TypeVar("T")

FORMAT = 1
"""The layout of keys and values. A change that older data does not fit needs a migration."""

OLDEST_REDIS = 7
TIMEOUT_SECONDS = 3

logger = logging.getLogger(__name__)


class UnusableStore(Exception):
    """Says, in one line, why the service cannot start on this store."""


def connect(url: str) -> redis.asyncio.Redis:
    # The default pool refuses callers past its size; this one has them queue. The one retry
    # replaces a connection that died while it lay in the pool.
    pool = redis.asyncio.BlockingConnectionPool.from_url(
        url,
        max_connections=64,
        timeout=TIMEOUT_SECONDS,
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,)),
    )
    return redis.asyncio.Redis.from_pool(pool)


def connect_blocking(url: str) -> redis.Redis:
    """For RQ, which is not asynchronous."""
    return redis.Redis.from_url(
        url, socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS
    )


def script(connection: redis.asyncio.Redis, name: str) -> AsyncScript:
    return connection.register_script(files(__package__).joinpath(f"lua/{name}.lua").read_text())


def or_unavailable(method: Callable[P, Awaitable[T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """Turns any failure of Redis into the refusal that tells a client to try again."""

    @wraps(method)
    async def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return await method(*args, **kwargs)
        except (redis.RedisError, OSError) as error:
            logger.warning("The store failed in %s: %s", method.__qualname__, error)
            message = "The store is out of reach. Try again, with the same requestId."
            raise Refusal(ErrorCode.UNAVAILABLE, message) from error

    return guarded


def check_store(url: str, keys: Keys) -> None:
    """Raises UnusableStore unless this release can work there. Marks a new store's format."""
    try:
        with connect_blocking(url) as connection:
            version = str(connection.info("server")["redis_version"])
            connection.set(keys.format, FORMAT, nx=True)
            found = connection.get(keys.format)
    except ValueError as error:
        raise UnusableStore(
            "The Redis URL is malformed. It looks like redis://host:6379/0, "
            "rediss://user:password@host:6379/0 or unix:///path/to/socket."
        ) from error
    except (redis.RedisError, OSError, TypeError) as error:
        raise UnusableStore(f"Redis cannot be used: {error}") from error
    if int(version.partition(".")[0]) < OLDEST_REDIS:
        raise UnusableStore(f"This Redis is version {version}; {OLDEST_REDIS} or later is needed.")
    if found != str(FORMAT).encode():
        raise UnusableStore(
            f"A later release wrote this store: this one reads format {FORMAT} only. "
            "Upgrade Meeplehall."
        )
