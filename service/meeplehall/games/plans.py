"""What a bot is asked for and what it answers, whatever the game."""

from enum import StrEnum
from typing import Generic

from msgspec import Struct

from meeplehall.games.protocol import MoveT


class BotLevel(StrEnum):
    RANDOM = "RANDOM"
    EASY = "EASY"
    MEDIUM = "MEDIUM"
    HARD = "HARD"


class Plan(Struct, Generic[MoveT], frozen=True):
    """One way to play the rest of a turn."""

    moves: tuple[MoveT, ...]
    expected_lead: float
    """The points by which the mover expects to end better than the best other seat."""
