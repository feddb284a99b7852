"""Where a tile may lie."""

from collections.abc import Iterator

from meeplehall.games.carcassonne.board import Board, PlacedTile
from meeplehall.games.carcassonne.geometry import FACING, ROTATIONS, SIDE_NAMES, Spot
from meeplehall.refusals import invalid


def check_rotation(rotation: int) -> None:
    if rotation not in ROTATIONS:
        raise invalid(f"A rotation is 0, 90, 180 or 270 degrees, not {rotation}.")


def misfit(board: Board, tile: PlacedTile) -> str | None:
    """Why the tile may not be laid there, if it may not."""
    if tile.square in board.tile_at:
        return f"A tile already lies at {tile.square}."
    neighbours = board.neighbours(tile.square)
    if not neighbours:
        return f"A tile goes beside another, but no tile touches {tile.square}."
    return clash(tile, neighbours) or _river_fault(tile, neighbours)


def clash(tile: PlacedTile, neighbours: dict[Spot, PlacedTile]) -> str | None:
    """Which touching edges are not alike, if any."""
    for side, neighbour in neighbours.items():
        mine, theirs = tile.face.edges[side], neighbour.face.edges[FACING[side]]
        if mine is not theirs:
            return (
                f"The {SIDE_NAMES[side]} edge of this tile is a {mine.lower()}, "
                f"but the tile at {neighbour.square} has a {theirs.lower()} there."
            )
    return None


def _river_fault(tile: PlacedTile, neighbours: dict[Spot, PlacedTile]) -> str | None:
    water = tile.face.water
    joins = [side for side in water if side in neighbours]
    if water and not joins:
        return "A river tile must extend the river, but its water meets none here."
    for side in joins:
        # Two bends turn the same way when their far ends point in one direction.
        far_end = set(water) - {side}
        if far_end and far_end == set(neighbours[side].face.water) - {FACING[side]}:
            return (
                f"The river bends at {neighbours[side].square}, "
                "and may not bend the same way on the next tile."
            )
    return None


def fits(board: Board, kind: str) -> Iterator[PlacedTile]:
    """Every way to lay a tile, rotations that look alike included."""
    for square in board.frontier():
        neighbours = board.neighbours(square)
        for rotation in ROTATIONS:
            tile = PlacedTile(kind, square.x, square.y, rotation)
            if not (clash(tile, neighbours) or _river_fault(tile, neighbours)):
                yield tile
