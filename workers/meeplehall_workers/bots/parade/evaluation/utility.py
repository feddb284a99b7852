"""What HARD maximises: the lead at the end of the game, and a bonus for winning."""

from math import tanh

from meeplehall_workers.bots.compiling import kernel

WIN = 100.0
"""What winning is worth, in points of lead."""
LEAD_SCALE = 8
"""An estimated lead of so many points wins seven games in eight."""


@kernel
def utility_of(lead: float, win: float) -> float:
    """What an estimated lead is worth, with its chance of a win that is worth `win` points."""
    return lead + win * (1 + tanh(lead / LEAD_SCALE)) / 2
