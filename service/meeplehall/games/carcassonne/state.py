"""A game of Carcassonne. All of it lies open, except for the pile."""

from msgspec import Struct

from meeplehall.games.carcassonne.board import Board, Figure
from meeplehall.games.carcassonne.geometry import Square
from meeplehall.games.carcassonne.tiles import FeatureKind
from meeplehall.games.protocol import Phase, Turn

SEATS = range(2, 6)
MEEPLES = 7


class Variant(Struct, frozen=True):
    """The optional rules."""

    farmers: bool = False
    river: bool = False
    abbots: bool = False


class Options(Struct, frozen=True, tag="carcassonne"):
    variant: Variant = Variant()
    tiles: tuple[str, ...] | None = None
    """The kinds to draw after the first tile, in place of a shuffled box."""


class Position(Struct, frozen=True, tag="carcassonne"):
    """What everybody sees, and so every viewer's view."""

    variant: Variant
    board: Board
    scores: tuple[int, ...]
    mover: int
    phase: Phase | None
    """None before the first move is due, and after the last."""
    drawn: str | None
    """The tile to lay. Once laid, it is the board's last."""
    tiles_left: int
    discarded: tuple[str, ...] = ()

    @property
    def turn(self) -> Turn | None:
        return None if self.phase is None else Turn(self.phase, (self.mover,))

    def meeples_left(self, seat: int) -> int:
        return MEEPLES - len(self.squares_of(seat, Figure.MEEPLE))

    def has_abbot(self, seat: int) -> bool:
        """Whether the seat's abbot is in its supply."""
        return self.variant.abbots and not self.squares_of(seat, Figure.ABBOT)

    def squares_of(self, seat: int, figure: Figure) -> list[Square]:
        return [
            square
            for square, meeple in self.board.figures.items()
            if meeple.seat == seat and meeple.figure is figure
        ]


class Payment(Struct, frozen=True, array_like=True):
    """Points that a seat scored, remembered for the score sheet."""

    seat: int
    feature: FeatureKind
    points: int


class State(Struct, frozen=True, tag="carcassonne"):
    position: Position
    pile: tuple[str, ...]
    payments: tuple[Payment, ...] = ()


def view_before_start(options: Options, seats: int, seat: int | None) -> Position:
    return Position(
        options.variant, Board(()), (0,) * seats, mover=0, phase=None, drawn=None, tiles_left=0
    )
