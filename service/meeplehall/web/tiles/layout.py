"""What lies where on one kind of tile."""

from dataclasses import dataclass, field

from meeplehall.games.carcassonne import KINDS, FeatureKind
from meeplehall.games.carcassonne.tiles import LAKE, SOURCE
from meeplehall.web.tiles import shapes
from meeplehall.web.tiles.figures import FIGURE_POINTS
from meeplehall.web.tiles.shapes import CENTRE, City, Line

_PONDS = {SOURCE: (53 + 49j, 14), LAKE: (50 + 33j, 19)}
"""The source reaches the road, since it parts two fields."""

_RADII = {"monastery": 21, "garden": 12, "village": 17, "shield": 9}


@dataclass(frozen=True)
class Landmark:
    name: str
    """Its id in sprites.svg."""
    at: complex

    @property
    def radius(self) -> int:
        return _RADII[self.name]


@dataclass
class Layout:
    cities: list[City] = field(default_factory=list)
    roads: list[Line] = field(default_factory=list)
    rivers: list[Line] = field(default_factory=list)
    ponds: list[tuple[complex, int]] = field(default_factory=list)
    landmarks: list[Landmark] = field(default_factory=list)

    @property
    def walls(self) -> list[Line]:
        return [wall for city in self.cities for wall in city.walls]

    def is_in_city(self, point: complex) -> bool:
        return any(shapes.encloses(city.outline, point) for city in self.cities)

    def room_at(self, point: complex) -> float:
        """How far it is to the nearest thing, or to the tile's edge."""
        offset = point - CENTRE
        return min(
            [
                shapes.SIZE / 2 - max(abs(offset.real), abs(offset.imag)),
                *(shapes.distance(point, wall) - 3 for wall in self.walls),
                *(shapes.distance(point, road) - 5 for road in self.roads),
                *(shapes.distance(point, river) - 9 for river in self.rivers),
                *(abs(point - centre) - radius - 2 for centre, radius in self.ponds),
                *(abs(point - mark.at) - mark.radius for mark in self.landmarks),
            ]
        )


def layout_of(kind: str) -> Layout:
    face, layout = KINDS[kind].face, Layout()
    roads = [piece.spots for piece in face.pieces if piece.kind is FeatureKind.ROAD]
    road_end = 50 + 22j  # Just inside a city in the north.

    for piece, point in zip(face.pieces, FIGURE_POINTS[kind], strict=True):
        if piece.kind is FeatureKind.CITY:
            layout.cities.append(city := shapes.city(piece.spots))
            layout.landmarks += [Landmark("shield", city.shield)] * piece.shields
        elif piece.kind in (FeatureKind.MONASTERY, FeatureKind.GARDEN):
            layout.landmarks.append(Landmark(piece.kind.lower(), road_end := point))
    if len(roads) > 2:
        layout.landmarks.append(Landmark("village", road_end := CENTRE))
    layout.roads = [shapes.course(edges, road_end) for edges in roads]

    if kind in _PONDS:
        layout.ponds = [_PONDS[kind]]
    if face.water:
        layout.rivers = [shapes.course(face.water, layout.ponds[0][0] if layout.ponds else CENTRE)]
    return layout
