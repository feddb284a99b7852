"""The outlines of cities, roads and rivers, from the edges that they reach.

A point is a complex number, x + yj. Each shape is given for one way round, and then turned.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from meeplehall.games.carcassonne.geometry import SIDES, Spot

Line = Sequence[complex]

SIZE = 100
CENTRE = 50 + 50j
_STEPS = 12


def turned(point: complex, quarters: int) -> complex:
    return CENTRE + (point - CENTRE) * 1j**quarters


def _all_turned(line: Line, quarters: int) -> list[complex]:
    return [turned(point, quarters) for point in line]


def _curve(*points: complex) -> list[complex]:
    """Points along cubic Bézier curves, each of which starts where the last one ends."""
    line = [points[0]]
    for start in range(0, len(points) - 1, 3):
        a, b, c, d = points[start : start + 4]
        for step in range(1, _STEPS + 1):
            t, u = step / _STEPS, 1 - step / _STEPS
            line.append(u**3 * a + 3 * u * u * t * b + 3 * u * t * t * c + t**3 * d)
    return line


def _facing(edges: Sequence[Spot]) -> tuple[str, int]:
    """Edges as a shape that starts in the north, and the quarter turns that bring it to them."""

    def seen_from(quarters: int) -> list[int]:
        return sorted((SIDES.index(edge) - quarters) % 4 for edge in edges)

    quarters = min(range(4), key=seen_from)
    return "".join(SIDES[side] for side in seen_from(quarters)), quarters


@dataclass(frozen=True)
class City:
    outline: Line
    walls: Sequence[Line]
    emblem: complex
    """Where its shield or goods lie."""


_ARCH = _curve(100, 82 + 10j, 78 + 30j, 50 + 30j, 22 + 30j, 18 + 10j, 0)
_WEST_ARCH = _all_turned(_ARCH, 3)[::-1]
_EAST_ARCH = _all_turned(_ARCH, 1)[::-1]
_DIAGONAL = _curve(100 + 100j, 78 + 86j, 76 + 62j, 57 + 43j, 38 + 24j, 14 + 22j, 0)
_SOUTH_ARCH = _all_turned(_ARCH, 2)[::-1]
_LOW_ARCH = _curve(100, 82 + 7j, 78 + 22j, 50 + 22j, 22 + 22j, 18 + 7j, 0)
_LOW_WEST_ARCH = _all_turned(_LOW_ARCH, 3)[::-1]
_HIGH_EAST_ARCH = _curve(100, 80 + 12j, 54 + 20j, 54 + 50j, 54 + 80j, 80 + 88j, 100 + 100j)
_SLIM_DIAGONAL = _curve(100 + 100j, 86 + 80j, 78 + 54j, 62 + 38j, 46 + 22j, 20 + 14j, 0)
_WIDE_DIAGONAL = _curve(100 + 100j, 78 + 90j, 58 + 76j, 42 + 58j, 26 + 40j, 16 + 18j, 0)

_CITIES = {
    "N": City(_ARCH, [_ARCH], 30 + 10j),
    "NE": City([100, *_DIAGONAL], [_DIAGONAL], 47 + 14j),
    "NS": City([*_EAST_ARCH, *_WEST_ARCH], [_EAST_ARCH, _WEST_ARCH], 50 + 16j),
    "NES": City([100, 100 + 100j, *_WEST_ARCH], [_WEST_ARCH], 78 + 20j),
    "NESW": City([0, 100, 100 + 100j, 100j], [], 22 + 22j),
    # These leave room for a field between themselves and another city.
    "N low": City(_LOW_ARCH, [_LOW_ARCH], 30 + 10j),
    "NE slim": City([100, *_SLIM_DIAGONAL], [_SLIM_DIAGONAL], 86 + 14j),
    "NS raised": City(
        [*_HIGH_EAST_ARCH, *_LOW_WEST_ARCH], [_HIGH_EAST_ARCH, _LOW_WEST_ARCH], 46 + 84j
    ),
    # These reach a far corner, and so part the fields on either side of it.
    "N spur": City([*_EAST_ARCH, *_WIDE_DIAGONAL], [_EAST_ARCH, _WIDE_DIAGONAL], 30 + 10j),
    "NE spur": City([100, *_SOUTH_ARCH, *_WEST_ARCH], [_SOUTH_ARCH, _WEST_ARCH], 80 + 20j),
}

_COURSES = {
    "NE": _curve(50, 50 + 28j, 72 + 50j, 100 + 50j),
    "NS": _curve(50, 50 + 14j, 46 + 30j, CENTRE, 54 + 70j, 50 + 86j, 50 + 100j),
}


def city(edges: Sequence[Spot], variant: str | None = None) -> City:
    name, quarters = _facing(edges)
    upright = _CITIES[f"{name} {variant}" if variant else name]
    walls = [_all_turned(wall, quarters) for wall in upright.walls]
    return City(_all_turned(upright.outline, quarters), walls, turned(upright.emblem, quarters))


def course(edges: Sequence[Spot], end: complex) -> Line:
    """The middle of a road or river: between its two edges, or from its only one to `end`."""
    name, quarters = _facing(edges)
    if name in _COURSES:
        return _all_turned(_COURSES[name], quarters)
    start, inwards = turned(50, quarters), turned(50 + 15j, quarters)
    return _curve(start, inwards, (inwards + end) / 2, end)


def lane(city_edge: Spot) -> Line:
    """From the centre to just inside a city of one edge."""
    return _all_turned(_curve(CENTRE, 50 + 41j, 50 + 31j, 50 + 22j), SIDES.index(city_edge))


def ring(centre: complex, radius: float) -> Line:
    return [centre + radius * 1j ** (step / _STEPS) for step in range(4 * _STEPS + 1)]


def nearest(point: complex, line: Line) -> complex:
    return min(line, key=lambda other: abs(point - other))


def distance(point: complex, line: Line) -> float:
    """To the nearest of the line's points, which lie close together."""
    return min(abs(point - other) for other in line)


def encloses(outline: Line, point: complex) -> bool:
    """Whether a ray from the point to the west crosses the outline an odd number of times."""
    crossings = sum(
        a.real + (point.imag - a.imag) * (b - a).real / (b - a).imag < point.real
        for a, b in pairwise([*outline, outline[0]])
        if (a.imag > point.imag) != (b.imag > point.imag)
    )
    return crossings % 2 == 1
