"""How a skill below MEDIUM errs. It plays the best move that it sees, but does not see all."""

from typing import NamedTuple


class Lapses(NamedTuple):
    haste: float
    """The share of turns on which it counts only the points in sight, and not what may follow."""
    oversight: float
    """The chance that it overlooks any one thing on the table."""
