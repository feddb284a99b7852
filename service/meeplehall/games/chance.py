"""Shuffles and lots that follow from a secret, and that nobody can foresee without it."""

import hmac
from collections.abc import Iterable
from itertools import count
from typing import TypeVar

T = TypeVar("T")

_RANGE = 2**64


class Chance:
    """A stream of draws: HMAC-SHA256 of "<purpose>:<n>" under the secret, for n = 0, 1, 2...

    Stored games replay through this, so what it draws for a secret must never change.
    """

    def __init__(self, secret: bytes, purpose: str) -> None:
        self._numbers = (
            int.from_bytes(hmac.digest(secret, f"{purpose}:{n}".encode(), "sha256")[:8])
            for n in count()
        )

    def below(self, limit: int) -> int:
        """One of 0 to limit - 1, each as likely as the next."""
        unbiased = _RANGE - _RANGE % limit
        return next(number for number in self._numbers if number < unbiased) % limit

    def shuffled(self, things: Iterable[T]) -> tuple[T, ...]:
        """A Fisher-Yates shuffle, from the last place down."""
        order = list(things)
        for place in range(len(order) - 1, 0, -1):
            other = self.below(place + 1)
            order[place], order[other] = order[other], order[place]
        return tuple(order)
