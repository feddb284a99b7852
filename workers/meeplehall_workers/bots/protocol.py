"""What a game's built-in bots must offer."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from random import Random
from time import perf_counter
from typing import Generic

from meeplehall.games.plans import BotLevel, Plan
from meeplehall.games.protocol import MoveT, ViewT


@dataclass(frozen=True)
class Budget:
    """How long a search may run: by the clock or, to be repeatable, by a count of its batches."""

    deadline: float | None = None
    most_batches: int | None = None

    @classmethod
    def of_ms(cls, ms: float) -> "Budget":
        return cls(deadline=perf_counter() + ms / 1000)

    def batches(self) -> Iterator[float]:
        """Yields before each batch the share of the budget that is spent, until all of it is."""
        began = perf_counter()
        for done in islice(count(), self.most_batches):
            spent = 0.0 if self.most_batches is None else done / self.most_batches
            if self.deadline is not None:
                now = perf_counter()
                if now >= self.deadline:
                    return
                spent = max(spent, (now - began) / (self.deadline - began))
            yield spent


@dataclass(frozen=True, kw_only=True)
class Bots(Generic[ViewT, MoveT]):
    """The bots of one game. They are given the view of a seat that owes a move, and no more."""

    rank: Callable[[ViewT, BotLevel, Budget, Random], list[Plan[MoveT]]]
    """Every distinct way to play the rest of the turn, with the level's choice first."""
    appraise: Callable[[ViewT, tuple[MoveT, ...], Budget, Random], tuple[Plan[MoveT], float]]
    """HARD's choice, and how many points worse the given moves are: 0 or more."""
    greedy: Callable[[ViewT, Random], tuple[MoveT, ...]]
    """The yardstick of the benchmarks: whatever looks best right now."""
    overlooking: Callable[[ViewT, int, list[Plan[MoveT]], Random], Plan[MoveT]] | None = None
    """What a skill from 1 to 8 picks from MEDIUM's ranking. Without it, they play as MEDIUM."""
    warm_up: Callable[[], None]
    """Compiles the kernels, or loads them from Numba's cache."""
