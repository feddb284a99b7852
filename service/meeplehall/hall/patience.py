"""Long-lived work outlasts a store that is away."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import ParamSpec, TypeVar

from meeplehall.refusals import ErrorCode, Refusal

P = ParamSpec("P")
T = TypeVar("T")

_RETRY_SECONDS = 0.5


async def patiently(call: Callable[P, Awaitable[T]], *args: P.args, **kwargs: P.kwargs) -> T:
    """Calls again until the store answers."""
    while True:
        try:
            return await call(*args, **kwargs)
        except Refusal as refusal:
            if refusal.code is not ErrorCode.UNAVAILABLE:
                raise
        await asyncio.sleep(_RETRY_SECONDS)
