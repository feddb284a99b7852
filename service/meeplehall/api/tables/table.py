"""The terms on which a game is played."""

from typing import cast

from meeplehall.api.describing import about, enum, input_type, output
from meeplehall.tables import match
from meeplehall.tables.match import TimeoutAction, Visibility

enum(
    Visibility,
    "Visibility",
    "Who can see a game.",
    PRIVATE="Only its players can see it.",
    UNLISTED="Anyone who has its id can watch, with or without a token.",
    PUBLIC="Anyone who has its id can watch, and is shown its invite code.",
)
enum(
    TimeoutAction,
    "TimeoutAction",
    "What happens when a turn's time is up.",
    BOT_MOVES="A bot makes that turn.",
    FORFEIT="The seat forfeits.",
)


@input_type
class TableInput:
    """The table to open."""

    seats: int = about("Parade seats 2 to 6, Carcassonne 2 to 5.", default=2)
    visibility: Visibility = about("Who can see the game.", default=Visibility.PRIVATE)
    first_seat: int | None = about(
        "Who moves first; drawn by lot if left out, or if that seat is empty at the start.",
        default=None,
    )
    turn_seconds: int | None = about(
        "Time for each turn; no clock if left out. This server has no clocks, and refuses a value.",
        default=None,
    )
    on_timeout: TimeoutAction = about("Matters only with a clock.", default=TimeoutAction.BOT_MOVES)

    def read(self) -> match.Table:
        return match.Table(
            self.seats, self.visibility, self.first_seat, self.turn_seconds, self.on_timeout
        )


USUAL_TABLE = cast(TableInput, {})
"""An argument's default is given as a client would write it."""


@output
class Table:
    """The terms on which a game is played."""

    seats: int = about("How many play. An early start lowers it to the seats that were taken.")
    visibility: Visibility = about("Who can see the game.")
    turn_seconds: int | None = about("Time for each turn; null without a clock.")
    on_timeout: TimeoutAction = about("Matters only with a clock.")

    @classmethod
    def of(cls, table: match.Table) -> "Table":
        return cls(
            seats=table.seats,
            visibility=table.visibility,
            turn_seconds=table.turn_seconds,
            on_timeout=table.on_timeout,
        )
