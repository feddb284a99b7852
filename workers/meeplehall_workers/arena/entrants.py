"""Who can play in the arena, and how the command line names them."""

import re
from dataclasses import dataclass
from random import Random
from typing import TypeAlias

from meeplehall.games.catalog import AnyRules, Move, View
from meeplehall.games.plans import BotLevel
from meeplehall_workers.arena.errors import BadEntrant
from meeplehall_workers.arena.loading import is_file_name, load_bot
from meeplehall_workers.bots.catalog import bots_for
from meeplehall_workers.bots.protocol import Budget

DEFAULT_THINK_MS = 500
DEFAULT_FUNCTION = "choose"


@dataclass(frozen=True)
class Level:
    """A built-in bot, held to a think time or else to a count of search batches."""

    name: str
    level: BotLevel
    think_ms: float | None = DEFAULT_THINK_MS
    batches: int | None = None

    def decide(self, rules: AnyRules, view: View, rng: Random) -> tuple[Move, ...]:
        if self.think_ms is None:
            budget = Budget(most_batches=self.batches)
        else:
            budget = Budget.of_ms(self.think_ms)
        return bots_for(view).rank(view, self.level, budget, rng)[0].moves


@dataclass(frozen=True)
class Greedy:
    name: str

    def decide(self, rules: AnyRules, view: View, rng: Random) -> tuple[Move, ...]:
        return bots_for(view).greedy(view, rng)


@dataclass(frozen=True)
class OwnBot:
    """A user's function. It is held by name, so that each process can load it for itself."""

    name: str
    source: str
    function: str

    def decide(self, rules: AnyRules, view: View, rng: Random) -> tuple[Move, ...]:
        return (load_bot(self.source, self.function)(view, list(rules.legal_moves(view))),)


Entrant: TypeAlias = Level | Greedy | OwnBot


def parse_entrant(name: str) -> Entrant:
    """Reads `hard`, `hard:50`, `hard:20batches`, `greedy`, `bot.py:choose` or `module:choose`."""
    word, colon, limit = name.partition(":")
    if word.upper() in BotLevel.__members__:
        level = BotLevel[word.upper()]
        return _limited(name, level, limit) if colon else Level(name, level)
    if word.lower() == "greedy":
        if colon:
            raise BadEntrant(f"{name}: greedy does not search, so it takes no think time.")
        return Greedy(name)
    source, _, function = name.rpartition(":")
    if source and function.isidentifier():
        return OwnBot(name, source, function)
    if is_file_name(name):
        return OwnBot(name, name, DEFAULT_FUNCTION)
    levels = ", ".join(level.lower() for level in BotLevel)
    raise BadEntrant(
        f"{name!r} is not a level ({levels}), greedy, FILE.py:FUNCTION or MODULE:FUNCTION."
    )


def _limited(name: str, level: BotLevel, limit: str) -> Level:
    if time := re.fullmatch(r"([1-9][0-9]{0,6})(ms)?", limit):
        return Level(name, level, think_ms=int(time[1]))
    if count := re.fullmatch(r"([1-9][0-9]{0,6})batches", limit):
        return Level(name, level, think_ms=None, batches=int(count[1]))
    word = level.lower()
    raise BadEntrant(
        f"{name}: a think time is a whole number of milliseconds from 1 up, as in {word}:50, "
        f"or a count of search batches, as in {word}:20batches."
    )
