"""Squares on the table, and spots on a tile. x grows east, y south, and rotations run clockwise."""

from enum import StrEnum
from typing import NamedTuple

ROTATIONS = (0, 90, 180, 270)


class Spot(StrEnum):
    """A place on a tile: an edge, half of an edge, or the centre."""

    N = "N"
    E = "E"
    S = "S"
    W = "W"
    NNW = "NNW"
    NNE = "NNE"
    ENE = "ENE"
    ESE = "ESE"
    SSE = "SSE"
    SSW = "SSW"
    WSW = "WSW"
    WNW = "WNW"
    C = "C"


SIDES = (Spot.N, Spot.E, Spot.S, Spot.W)
SIDE_NAMES = dict(zip(SIDES, ("north", "east", "south", "west"), strict=True))

RIM = tuple(map(Spot, ["NNW", "N", "NNE", "ENE", "E", "ESE", "SSE", "S", "SSW", "WSW", "W", "WNW"]))
"""Every spot but the centre, clockwise, three to a side."""

SIDE_OF = {spot: SIDES[place // 3] for place, spot in enumerate(RIM)}

FACING = {spot: RIM[(place // 3 + 2) % 4 * 3 + 2 - place % 3] for place, spot in enumerate(RIM)}
"""The spot on the next tile that each spot touches: N touches S, and NNW touches SSW."""

_STEPS = dict(zip(SIDES, ((0, -1), (1, 0), (0, 1), (-1, 0)), strict=True))


def rotated(spot: Spot, rotation: int) -> Spot:
    return spot if spot is Spot.C else RIM[(RIM.index(spot) + rotation // 30) % len(RIM)]


class Square(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"({self.x}, {self.y})"

    def beside(self, side: Spot) -> "Square":
        east, south = _STEPS[side]
        return Square(self.x + east, self.y + south)

    def block(self) -> list["Square"]:
        """This square and the eight around it."""
        return [
            Square(self.x + east, self.y + south) for south in (-1, 0, 1) for east in (-1, 0, 1)
        ]
