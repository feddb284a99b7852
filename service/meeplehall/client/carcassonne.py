"""Carcassonne on the wire."""

from msgspec.structs import asdict

from meeplehall.client.connection import Json
from meeplehall.client.dialect import Argument, Dialect, Mutation
from meeplehall.games.carcassonne import (
    RULES,
    Board,
    FeatureKind,
    Figure,
    Move,
    Options,
    PlacedMeeple,
    PlacedTile,
    PlaceMeeple,
    PlaceTile,
    Position,
    RecallAbbot,
    SkipMeeple,
    Spot,
    Variant,
)
from meeplehall.games.protocol import Turn

_FIELDS = """
  rules { farmers river abbots } tilesLeft drawnTile { id } discardedTiles { id } seats { score }
  board { kind { id } x y rotation meeple { seat feature at figure } }
"""


def _meeple(meeple: Json) -> PlacedMeeple:
    return PlacedMeeple(
        meeple["seat"], FeatureKind(meeple["feature"]), Spot(meeple["at"]), Figure(meeple["figure"])
    )


def _tile(tile: Json) -> PlacedTile:
    meeple = _meeple(tile["meeple"]) if tile["meeple"] else None
    return PlacedTile(tile["kind"]["id"], tile["x"], tile["y"], tile["rotation"], meeple)


def _read_view(game: Json, turn: Turn | None) -> Position:
    return Position(
        variant=Variant(**game["rules"]),
        board=Board(tuple(map(_tile, game["board"]))),
        scores=tuple(seat["score"] for seat in game["seats"]),
        mover=turn.seats[0] if turn else 0,
        phase=turn.phase if turn else None,
        drawn=game["drawnTile"]["id"] if game["drawnTile"] else None,
        tiles_left=game["tilesLeft"],
        discarded=tuple(kind["id"] for kind in game["discardedTiles"]),
    )


def _creating(options: Options) -> Mutation:
    rules = Argument("CarcassonneRulesInput!", asdict(options.variant) | {"tiles": options.tiles})
    return Mutation("createCarcassonneGame", {"rules": rules})


def _moving(move: Move, version: int) -> Mutation:
    fresh = {"expectedVersion": Argument("Int", version)}
    match move:
        case PlaceTile():
            place = {name: Argument("Int!", value) for name, value in asdict(move).items()}
            return Mutation("placeTile", place | fresh)
        case PlaceMeeple(at, figure):
            where = {"at": Argument("Spot!", at), "figure": Argument("Figure!", figure)}
            return Mutation("placeMeeple", where | fresh)
        case SkipMeeple():
            return Mutation("skipMeeple", fresh)
        case RecallAbbot():
            return Mutation("recallAbbot", fresh)


DIALECT = Dialect(
    rules=RULES,
    type_name="CarcassonneGame",
    fields=_FIELDS,
    read_view=_read_view,
    creating=_creating,
    moving=_moving,
)
