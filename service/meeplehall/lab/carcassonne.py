"""Carcassonne on the kernels, in the terms of the plain rules."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from operator import index
from random import Random

import numpy as np
from msgspec.structs import replace

from meeplehall.games.carcassonne import (
    RULES,
    Board,
    Figure,
    Goods,
    Move,
    PlacedMeeple,
    PlacedTile,
    PlaceMeeple,
    PlaceTile,
    Position,
    RecallAbbot,
    SkipMeeple,
    Spot,
    State,
)
from meeplehall.games.carcassonne.board import piece_for
from meeplehall.games.carcassonne.geometry import ROTATIONS
from meeplehall.games.carcassonne.state import GoodsToken
from meeplehall.games.protocol import Phase
from meeplehall.lab.carcassonne_loading import WORLD, action_of, world_of
from meeplehall.lab.simulation import Simulation
from meeplehall_workers.bots.carcassonne.rules import stepping
from meeplehall_workers.bots.carcassonne.rules.faces import FACES, KIND_NAMES, MOST_PIECES, NONE
from meeplehall_workers.bots.carcassonne.rules.figures import (
    FIGURES,
    PLACE_ABBOT,
    RECALL_ABBOT,
    SKIP,
)
from meeplehall_workers.bots.carcassonne.rules.game import BOX, MOST_SITES
from meeplehall_workers.bots.carcassonne.rules.pile import shuffled, unseen_tiles
from meeplehall_workers.bots.records import Array

_TURNS = {rotation: turns for turns, rotation in enumerate(ROTATIONS)}
_FIGURE_OF = {first: figure for figure, first in FIGURES.items()}
_FAR = 2**31
"""Off every board. A kernel would be compiled anew for a number past 63 bits."""


def carcassonne_samples(view: Position, rng: Random) -> Iterator["CarcassonneSimulation"]:
    known = CarcassonneSimulation(world_of(view), view, rng)
    unseen, shuffler = unseen_tiles(view), np.random.default_rng(rng.getrandbits(64))
    return (known._with_pile(shuffled(unseen, shuffler)) for _ in count())


class CarcassonneSimulation(Simulation[State, Move, Position]):
    """A turn is a tile and then, if there is a choice, a figure."""

    _rules = RULES

    def __init__(self, worlds: Array, origin: Position, rng: Random) -> None:
        self._worlds = worlds
        self._origin = origin
        self._rng = rng
        self.seats = len(origin.scores)

    @property
    def mover(self) -> int | None:
        seat = stepping.status(self._worlds)[0]
        return None if seat == NONE else seat

    def moves(self) -> list[Move]:
        _, actions, face = stepping.status(self._worlds)
        if actions:
            return list(figure_moves(face, actions))
        marks = np.zeros(4 * MOST_SITES, np.int8)
        stepping.mark_placements(self._worlds, marks)
        [placements] = marks.nonzero()
        squares = self._worlds["notes"]["sites"][0, placements >> 2].tolist()
        rotations = (placements % 4 * 90).tolist()
        return [PlaceTile(x, y, turned) for (x, y), turned in zip(squares, rotations, strict=True)]

    def _try(self, move: Move) -> bool:
        if isinstance(move, PlaceTile):
            x, y, turns = index(move.x), index(move.y), _TURNS.get(move.rotation, NONE)
            return abs(x) + abs(y) < _FAR and stepping.try_tile(self._worlds, x, y, turns)
        if isinstance(move, PlaceMeeple):
            face = stepping.status(self._worlds)[2]
            action = action_of(face, Spot(move.at), Figure(move.figure))
        else:
            action = {RecallAbbot: RECALL_ABBOT, SkipMeeple: SKIP}[type(move)]
        return stepping.try_action(self._worlds, action)

    def play_out(self) -> None:
        stepping.play_out(self._worlds, self._rng.getrandbits(63))

    def copy(self) -> "CarcassonneSimulation":
        worlds = np.zeros(1, WORLD)
        stepping.copy_world(worlds, self._worlds)
        return CarcassonneSimulation(worlds, self._origin, self._rng)

    def _with_pile(self, tiles: Array) -> "CarcassonneSimulation":
        sample = self.copy()
        size = sample._worlds["game"]["tiles_left"][0]
        sample._worlds["notes"]["pile"][0, :size] = tiles[:size][::-1]
        return sample

    def scores(self) -> tuple[int, ...]:
        return tuple(stepping.scores_now(self._worlds).tolist())

    def winners(self) -> tuple[int, ...]:
        scores = self.scores()
        return tuple(seat for seat, points in enumerate(scores) if points == max(scores))

    def state(self) -> State:
        """It has no `payments`, which only a score sheet needs."""
        game, notes = self._worlds[0]["game"], self._worlds[0]["notes"]
        drawn = None if notes["drawn"] == NONE else KIND_NAMES[notes["drawn"]]
        discards = (KIND_NAMES[kind] for kind in notes["discards"][: notes["discard_count"]])
        goods = (
            GoodsToken(seat, kind)
            for seat, counts in enumerate(game["goods"].reshape(-1, len(Goods)).tolist())
            for kind, held in zip(Goods, counts, strict=True)
            for _ in range(held)
        )
        position = replace(
            self._origin,
            board=_board(notes["tiles"][: game["tile_count"]], notes),
            scores=tuple(game["scores"][: self.seats].tolist()),
            mover=int(game["mover"]),
            phase=Phase.PLACE_TILE if drawn else Phase.PLACE_MEEPLE if notes["actions"] else None,
            drawn=drawn,
            tiles_left=int(game["tiles_left"]),
            discarded=(*self._origin.discarded, *discards),
            goods=tuple(sorted(goods)),
            is_second_turn=bool(game["is_second_turn"]),
        )
        pile = notes["pile"][: position.tiles_left].tolist()
        return State(position, tuple(BOX[tile] for tile in reversed(pile)))


@lru_cache(maxsize=4096)
def figure_moves(face: int, actions: int) -> tuple[Move, ...]:
    """The moves for a bit set of actions, on a tile that shows this face."""
    placings = (placing(face, action) for action in range(PLACE_ABBOT + 1) if actions >> action & 1)
    recall = [RecallAbbot()] if actions >> RECALL_ABBOT & 1 else []
    return (*placings, *recall, SkipMeeple())


def placing(face: int, action: int) -> PlaceMeeple:
    if action == PLACE_ABBOT:
        return PlaceMeeple(Spot.C, Figure.ABBOT)
    piece = action % MOST_PIECES
    return PlaceMeeple(FACES[face].pieces[piece].spots[0], _FIGURE_OF[action - piece])


def _board(tiles: Array, notes: Array) -> Board:
    meeples = {}
    for tile, seat, action, _ in notes["figures"][: notes["figure_count"]].tolist():
        face = int(tiles[tile, stepping.FACE])
        move = placing(face, action)
        feature = piece_for(FACES[face], move.at, move.figure).kind
        meeples[tile] = PlacedMeeple(seat, feature, move.at, move.figure)
    return Board(
        tuple(
            PlacedTile(KIND_NAMES[face // 4], x, y, ROTATIONS[face % 4], meeples.get(tile))
            for tile, (x, y, face) in enumerate(tiles.tolist())
        )
    )
