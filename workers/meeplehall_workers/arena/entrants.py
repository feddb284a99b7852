"""Who can play in the arena, and how the command line names them."""

import re
from dataclasses import dataclass, replace
from random import Random
from typing import TypeAlias

from meeplehall.games.catalog import AnyRules, Move, View
from meeplehall.games.plans import SKILLS, BotLevel, level_near
from meeplehall_workers.arena.errors import BadEntrant
from meeplehall_workers.arena.loading import is_file_name, load_bot
from meeplehall_workers.bots.catalog import bots_for
from meeplehall_workers.bots.protocol import Budget
from meeplehall_workers.bots.ranking import rank

DEFAULT_THINK_MS = 500
DEFAULT_FUNCTION = "choose"


@dataclass(frozen=True)
class Level:
    """A built-in bot, held to a think time or else to a count of search batches."""

    name: str
    level: BotLevel
    think_ms: float | None = DEFAULT_THINK_MS
    batches: int | None = None
    skill: int | None = None

    def decide(self, rules: AnyRules, view: View, rng: Random) -> tuple[Move, ...]:
        if self.think_ms is None:
            budget = Budget(most_batches=self.batches)
        else:
            budget = Budget.of_ms(self.think_ms)
        return rank(view, self.level, self.skill, budget, rng)[0].moves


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

_BUILT_IN = {
    each.name: each
    for each in (
        *(Level(level.lower(), level) for level in BotLevel),
        *(Level(f"skill{skill}", level_near(skill), skill=skill) for skill in SKILLS),
    )
}


def parse_entrant(name: str) -> Entrant:
    """Reads `hard`, `hard:50`, `hard:20batches`, `skill3`, `greedy` or `bot.py:choose`."""
    word, colon, limit = name.partition(":")
    if built_in := _BUILT_IN.get(word.lower()):
        named = replace(built_in, name=name)
        return _limited(named, built_in.name, limit) if colon else named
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
        f"{name!r} is not a level ({levels}), a skill (skill1 to skill10), greedy, "
        "FILE.py:FUNCTION or MODULE:FUNCTION."
    )


def _limited(level: Level, word: str, limit: str) -> Level:
    if time := re.fullmatch(r"([1-9][0-9]{0,6})(ms)?", limit):
        return replace(level, think_ms=int(time[1]))
    if count := re.fullmatch(r"([1-9][0-9]{0,6})batches", limit):
        return replace(level, think_ms=None, batches=int(count[1]))
    raise BadEntrant(
        f"{level.name}: a think time is a whole number of milliseconds from 1 up, as in {word}:50, "
        f"or a count of search batches, as in {word}:20batches."
    )
