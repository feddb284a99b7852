"""What a bot is asked for and what it answers, whatever the game."""

from enum import StrEnum
from typing import Generic

from msgspec import Struct

from meeplehall.games.protocol import MoveT
from meeplehall.refusals import invalid


class BotLevel(StrEnum):
    RANDOM = "RANDOM"
    EASY = "EASY"
    MEDIUM = "MEDIUM"
    HARD = "HARD"


SKILLS = range(1, 11)
"""A finer scale than the levels. Skill 9 plays as MEDIUM, and 10 as HARD."""


def check_skill(skill: int | None) -> None:
    if skill is not None and skill not in SKILLS:
        raise invalid(f"A skill is from {SKILLS[0]} to {SKILLS[-1]}, not {skill}.")


def level_near(skill: int) -> BotLevel:
    """The level that stands for a skill wherever only levels are known."""
    return BotLevel.EASY if skill <= 5 else BotLevel.MEDIUM if skill <= 9 else BotLevel.HARD


def level_of(level: BotLevel, skill: int | None) -> BotLevel:
    """Where both can be asked for, a skill goes before the level."""
    check_skill(skill)
    return level if skill is None else level_near(skill)


class Plan(Struct, Generic[MoveT], frozen=True):
    """One way to play the rest of a turn."""

    moves: tuple[MoveT, ...]
    expected_lead: float
    """The points by which the mover expects to end better than the best other seat."""
