"""A tile as SVG, painted from the ground up. It has no styles, so it passes any page's policy."""

from cmath import phase
from collections.abc import Iterator
from functools import cache, partial
from importlib.resources import files
from math import degrees
from random import Random

from meeplehall.games.carcassonne import KINDS
from meeplehall.web.tiles.figures import FIGURE_POINTS
from meeplehall.web.tiles.layout import Layout, layout_of
from meeplehall.web.tiles.shapes import SIZE, Line, distance
from meeplehall.web.tiles.svg import disc, points, stroke, tag

WALL_WIDTH, ROAD_WIDTH, RIVER_WIDTH = 5.6, 9, 14.5

_SPRITES = files(__package__).joinpath("sprites.svg").read_text("utf-8")
_EXPANSION_SPRITES = files(__package__).joinpath("expansion_sprites.svg").read_text("utf-8")
_ROOFS = ["#c8553a", "#b8452f", "#d9744a", "#c8553a", "#a85d3d"]


@cache
def picture(kind: str) -> str:
    layout, chance = layout_of(kind), Random(kind)
    parts = [
        _SPRITES.removesuffix("</svg>\n"),
        *([] if kind in KINDS else [_EXPANSION_SPRITES]),
        *_meadow(chance),
        *_water(layout),
        *_roads(layout),
        *_cities(layout),
        *_scenery(layout, FIGURE_POINTS[kind], chance),
        *(_sprite(mark.name, mark.at, class_=mark.name) for mark in layout.landmarks),
        tag("rect", width=SIZE, height=SIZE, fill="none", stroke="#2c2410", stroke_opacity=0.3),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _meadow(chance: Random) -> Iterator[str]:
    yield tag("rect", width=SIZE, height=SIZE, fill="#8fbb54")
    for shade in ["#9bc45e", "#86b34d"] * 3:
        centre = complex(chance.uniform(20, 80), chance.uniform(20, 80))
        yield disc(centre, chance.uniform(10, 19), fill=shade, opacity=0.55)
    for _ in range(16):
        yield _sprite("tuft", _anywhere(chance))


def _water(layout: Layout) -> Iterator[str]:
    for color, width in [("#d6d49a", 18), ("#3d87bd", RIVER_WIDTH), ("#62aede", 10)]:
        for river in layout.rivers:
            yield stroke(river, color, width, class_="water")
        for centre, radius in layout.ponds:
            yield disc(centre, radius + (width - RIVER_WIDTH) / 2, fill=color, class_="water")
    for river in layout.rivers:
        yield stroke(river, "#d5eefb", 1, stroke_dasharray="0 6 7 8")


def _roads(layout: Layout) -> Iterator[str]:
    for road in layout.roads:
        bridge: Line = [
            at for at in road if any(distance(at, river) < 13 for river in layout.rivers)
        ]
        if len(bridge) > 1 and not layout.ponds:
            yield stroke(bridge, "#54483a", 14)
            yield stroke(bridge, "#b9ae9a", 12)
    for footpath in layout.footpaths:
        yield stroke(footpath, "#7d6a42", 6)
        yield stroke(footpath, "#f6ecd0", 4)
    yield from _paving(layout.roads, class_="road")
    for bridge in layout.bridges:
        yield stroke(bridge[3:-3], "#2c2410", 27, opacity=0.55)
        yield stroke(bridge[1:-1], "#54483a", 19)
        yield stroke(bridge[1:-1], "#d8d0bf", 16.5)
        yield stroke(bridge[1:-1], "#8d8270", 16.5, stroke_dasharray="0.7 3.3")
        yield from _paving([bridge])


def _paving(roads: list[Line], **more: object) -> Iterator[str]:
    for color, width in [("#7d6a42", ROAD_WIDTH), ("#f6ecd0", 6.6)]:
        for road in roads:
            yield stroke(road, color, width, **more)
    for road in roads:
        yield stroke(road, "#d9c79b", 0.8, stroke_dasharray="3 4")


def _cities(layout: Layout) -> Iterator[str]:
    for wall in layout.walls:
        yield stroke(wall, "#24380f", 10, opacity=0.2)
    for city in layout.cities:
        yield tag("polygon", points=points(city.outline), fill="#e2bd7f", class_="city")
    for wall in layout.walls:
        yield stroke(wall, "#54483a", WALL_WIDTH)
        yield stroke(wall, "#d8d0bf", 3.8)
        yield stroke(wall, "#8d8270", 1.8, stroke_dasharray="2 2")
        yield from _towers(wall, layout.roads)


def _towers(wall: Line, roads: list[Line]) -> Iterator[str]:
    """A gate for each road that comes in, and three towers where the gates leave room."""
    meetings = ((min(wall, key=partial(distance, line=road)), road) for road in roads)
    gates = [at for at, road in meetings if distance(at, road) < 5]
    towers = [wall[len(wall) * sixth // 6] for sixth in (1, 3, 5)]
    for place, at in enumerate(wall):
        if at in gates:
            along = wall[place + 1] - wall[place - 1]
            yield _sprite("gate", at, round(degrees(phase(along))) % 180)
        elif at in towers and all(abs(at - gate) > 17 for gate in gates):
            yield _sprite("tower", at)


def _scenery(layout: Layout, figures: Line, chance: Random) -> Iterator[str]:
    """Houses wherever a city has room, and a few trees where no figure would stand."""
    houses: list[complex] = []
    trees: list[complex] = []
    for _ in range(400):
        at = _anywhere(chance)
        if distance(at, [*houses, *trees, complex("inf")]) < 12 or layout.room_at(at) < 5.5:
            continue
        if layout.is_in_city(at):
            houses.append(at)
            angle = chance.choice([0, 90]) + chance.randint(-14, 14)
            yield _sprite("house", at, angle, fill=chance.choice(_ROOFS))
        elif len(trees) < 3 and distance(at, figures) > 17:
            trees.append(at)
            yield _sprite("tree", at, chance.randrange(360))


def _anywhere(chance: Random) -> complex:
    return complex(chance.uniform(4, SIZE - 4), chance.uniform(4, SIZE - 4))


def _sprite(name: str, at: complex, angle: int = 0, **more: object) -> str:
    return tag(
        "use", href=f"#{name}", transform=f"translate({points([at])}) rotate({angle})", **more
    )
