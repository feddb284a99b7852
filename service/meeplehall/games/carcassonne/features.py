"""Roads, cities, fields, monasteries and gardens as they stretch across the board."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from meeplehall.games.carcassonne.board import Board, PlacedMeeple
from meeplehall.games.carcassonne.geometry import FACING, SIDE_OF, Spot, Square
from meeplehall.games.carcassonne.tiles import FeatureKind, Piece


@dataclass(frozen=True)
class Feature:
    kind: FeatureKind
    pieces: frozenset[tuple[Square, Piece]]
    squares: frozenset[Square]
    """The tiles that count for it: for a monastery or garden, its neighbours too."""
    is_complete: bool

    @property
    def shields(self) -> int:
        return sum(piece.shields for _, piece in self.pieces)


def feature_at(board: Board, square: Square, spot: Spot) -> Feature:
    """The whole of the feature that covers a spot."""
    first = board.tile_at[square].face.piece_at[spot]
    pieces = {(square, first)}
    if spot is Spot.C:
        laid = frozenset(near for near in square.block() if near in board.tile_at)
        return Feature(first.kind, frozenset(pieces), laid, is_complete=len(laid) == 9)

    is_open = first.kind is FeatureKind.FIELD  # A field is never complete.
    unexplored = [(square, first)]
    while unexplored:
        here, piece = unexplored.pop()
        for edge in piece.spots:
            there = here.beside(SIDE_OF[edge])
            if there not in board.tile_at:
                is_open = True
            elif (
                joined := (there, board.tile_at[there].face.piece_at[FACING[edge]])
            ) not in pieces:
                pieces.add(joined)
                unexplored.append(joined)
    squares = frozenset(here for here, _ in pieces)
    return Feature(first.kind, frozenset(pieces), squares, is_complete=not is_open)


def features_at(board: Board, places: Iterable[tuple[Square, Spot]]) -> list[Feature]:
    """The features that cover these places, each once."""
    return list(dict.fromkeys(feature_at(board, square, spot) for square, spot in places))


def figures_on(board: Board, feature: Feature) -> dict[Square, PlacedMeeple]:
    return {
        square: meeple
        for square, meeple in board.figures.items()
        if (square, board.tile_at[square].face.piece_at[meeple.at]) in feature.pieces
    }


def owners(board: Board, feature: Feature) -> tuple[int, ...]:
    """The seats with the most figures on a feature."""
    counts = Counter(meeple.seat for meeple in figures_on(board, feature).values())
    return tuple(sorted(seat for seat in counts if counts[seat] == max(counts.values())))


def completed_by(board: Board, square: Square) -> list[Feature]:
    """The features with a figure on them that the tile on this square completes."""
    pieces = board.tile_at[square].face.pieces
    places = [(square, piece.spots[0]) for piece in pieces if piece.kind is not FeatureKind.FIELD]
    places += [
        (near, Spot.C)
        for near in square.block()
        if near in board.figures and board.figures[near].at is Spot.C
    ]
    return [
        feature
        for feature in features_at(board, places)
        if feature.is_complete and figures_on(board, feature)
    ]


def bordered_cities(board: Board, field: Feature) -> list[Feature]:
    places = (
        (square, city.spots[0])
        for square, piece in field.pieces
        for city in board.tile_at[square].face.cities_beside(piece)
    )
    return features_at(board, places)
