"""What the bots can be asked outside their own games. They are shown views alone."""

from typing import TypeAlias

from msgspec import Struct

from meeplehall.games.catalog import Move, View
from meeplehall.games.plans import BotLevel, Plan

_NO_SEARCH_MS = 5


class Rank(Struct, frozen=True, tag="Rank", omit_defaults=True):
    """Answered with every way to play the turn, the bot's choice first."""

    view: View
    level: BotLevel
    think_ms: int
    skill: int | None = None

    @property
    def most_ms(self) -> int:
        return max(self.think_ms if self.level is BotLevel.HARD else 0, _NO_SEARCH_MS)


class Appraise(Struct, frozen=True, tag="Appraise"):
    """Answered with two plans for each turn: the best one, and then the one that was played."""

    turns: tuple[tuple[View, tuple[Move, ...]], ...]
    think_ms: int

    @property
    def most_ms(self) -> int:
        return max(self.think_ms, _NO_SEARCH_MS) * len(self.turns)


Question: TypeAlias = Rank | Appraise
Answer: TypeAlias = list[Plan[Move]]
