"""How a game ended."""

from enum import Enum
from functools import singledispatch

from strawberry import Private

from meeplehall.api.describing import about, enum, field, interface, output
from meeplehall.games.catalog import Outcome


class EndReason(Enum):
    PLAYED_OUT = "PLAYED_OUT"
    RESIGNATION = "RESIGNATION"
    TIMEOUT = "TIMEOUT"


enum(
    EndReason,
    "EndReason",
    "Why a game ended.",
    PLAYED_OUT="Its last move was made.",
    RESIGNATION="All seats but one resigned.",
    TIMEOUT="All seats but one forfeited.",
)


@interface
class ScoreLine:
    """One line of a seat's score: a colour in Parade, a kind of feature in Carcassonne."""

    label: str = about("What the line counts, as the name of a CardColor or a FeatureKind.")
    points: int = about("What the line adds to the score.")


@singledispatch
def score_line_of(line: object) -> ScoreLine:
    """Each game registers its own."""
    raise TypeError(f"The API has no type for {type(line)}.")


@output
class SeatScore:
    """One seat's column of the score sheet."""

    seat: int = about("Whose it is.")
    total: int = about("The sum of the lines: the seat's final score.")
    lines: list[ScoreLine] = about("The same lines, in the same order, for every seat.")


@output
class GameResult:
    """The final scoring. The lowest score wins Parade, and the highest Carcassonne."""

    outcome: Private[Outcome]
    reason: EndReason = about("Why the game ended.")
    scores: list[int] = about("By seat.")
    ranks: list[int] = about("By seat; 1 is best and ties share a rank.")
    winners: list[int] = about("The seats of rank 1.")

    @field
    def score_sheet(self) -> list[SeatScore]:
        """By seat: where the points came from."""
        return [
            SeatScore(seat=seat, total=self.scores[seat], lines=list(map(score_line_of, lines)))
            for seat, lines in enumerate(self.outcome.sheet)
        ]

    @classmethod
    def of(cls, outcome: Outcome) -> "GameResult":
        return cls(
            outcome=outcome,
            reason=EndReason.PLAYED_OUT,
            scores=list(outcome.scores),
            ranks=list(outcome.ranks),
            winners=list(outcome.winners),
        )
