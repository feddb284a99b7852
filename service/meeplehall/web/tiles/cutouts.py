"""One feature of a tile, cut out of the tile's picture and outlined. The rest is transparent.

Laid over a board, the cut-outs of a road, city or field join up to show the whole of it.
"""

from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise
from math import ceil

from meeplehall.games.carcassonne import ALL_KINDS, FeatureKind
from meeplehall.web.tiles.figures import FIGURE_POINTS
from meeplehall.web.tiles.layout import Landmark, Layout, layout_of
from meeplehall.web.tiles.picture import RIVER_WIDTH, ROAD_WIDTH, WALL_WIDTH, picture
from meeplehall.web.tiles.shapes import SIZE, Line, ring
from meeplehall.web.tiles.svg import disc, points, stroke, tag

Cell = tuple[int, int]
"""A square of one unit, by its north-west corner."""

_OUTLINES = [("#2a251d", 4.0), ("#ffe14d", 2.8)]
"""Each colour, and how far it reaches beyond the feature."""


@cache
def cutout(kind: str, index: int) -> str:
    """`index` counts the kind's pieces."""
    layout = layout_of(kind)
    layers = [(tag("rect", width=SIZE, height=SIZE, fill=fill), reach) for fill, reach in _OUTLINES]
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIZE} {SIZE}">']
    for number, (layer, reach) in enumerate([*layers, (picture(kind), 0)]):
        shape = "".join(_shape(kind, layout, index, reach))
        parts.append(f'<mask id="cut{number}" stroke-linejoin="round">{shape}</mask>')
        parts.append(f'<g mask="url(#cut{number})">{layer}</g>')
    return "\n".join([*parts, "</svg>\n"])


def _shape(kind: str, layout: Layout, index: int, reach: float) -> Iterator[str]:
    """The feature in white, larger all round by `reach`."""
    pieces, point = ALL_KINDS[kind].face.pieces, FIGURE_POINTS[kind][index]
    piece = pieces[index]
    place = [other.kind for other in pieces[:index]].count(piece.kind)
    match piece.kind:
        case FeatureKind.CITY:
            city = layout.cities[place]
            yield tag("polygon", points=points(city.outline), fill="#fff")
            yield from (stroke(wall, "#fff", WALL_WIDTH + 2 * reach) for wall in city.walls)
        case FeatureKind.ROAD:
            yield stroke(layout.roads[place], "#fff", ROAD_WIDTH + 2 * reach)
            for city in layout.cities:  # A road runs on under a city that it ends at.
                yield tag("polygon", points=points(city.outline), fill="#000")
            if piece.inn:
                inn = next(mark for mark in layout.landmarks if mark.name == "inn")
                yield disc(inn.at, inn.radius + reach, fill="#fff")
        case FeatureKind.MONASTERY | FeatureKind.GARDEN:
            yield disc(point, Landmark(piece.kind.lower(), point).radius + 2 + reach, fill="#fff")
        case FeatureKind.FIELD:
            # Its outline lies within it, since a wall or a road has no room for the outline.
            inset = _OUTLINES[0][1] - reach
            yield tag("path", d=_field_path(kind, point), fill="#fff")
            yield from (stroke(line, "#000", wide + 2 * inset) for line, wide in _borders(layout))


def _borders(layout: Layout) -> Iterator[tuple[Line, float]]:
    """The middle of each thing that ends a field, and its width."""
    yield from ((wall, WALL_WIDTH) for wall in layout.walls)
    yield from ((road, ROAD_WIDTH) for road in layout.roads)
    yield from ((river, RIVER_WIDTH) for river in layout.rivers)
    yield from ((ring(centre, radius + 1), 2) for centre, radius in layout.ponds)


def field_cells(layout: Layout, start: complex) -> set[Cell]:
    """A flood fill from a point in a field. It ends somewhere under each border."""
    free = {(x, y) for x in range(SIZE) for y in range(SIZE)}
    for line, _ in _borders(layout):
        for a, b in pairwise(line):
            steps = ceil(abs(b - a)) + 1
            for step in range(steps + 1):
                x, y = _cell_at(a + (b - a) * step / steps)
                free -= {(x + east, y + south) for east in (-1, 0, 1) for south in (-1, 0, 1)}
    found, unexplored = set[Cell](), [_cell_at(start)]
    while unexplored:
        x, y = cell = unexplored.pop()
        if cell in free and cell not in found:
            found.add(cell)
            unexplored += [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
    return found


def _cell_at(point: complex) -> Cell:
    return int(point.real), int(point.imag)


@cache
def _field_path(kind: str, start: complex) -> str:
    """A rectangle for each run of the field's cells in a row."""
    cells, runs = field_cells(layout_of(kind), start), []
    for y in range(SIZE):
        x = 0
        for is_in, run in groupby((each, y) in cells for each in range(SIZE)):
            length = len(list(run))
            if is_in:
                runs.append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    return "".join(runs)
