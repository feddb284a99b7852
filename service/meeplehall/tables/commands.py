"""What can be done to a match. Its log is a list of these, so their shape is a stored format."""

from datetime import datetime
from typing import TypeAlias

from msgspec import UNSET, Struct, UnsetType

from meeplehall.games.catalog import Move, Options
from meeplehall.games.plans import BotLevel
from meeplehall.tables.match import Fixture, Prelude, Table
from meeplehall.tables.players import Player
from meeplehall.tables.results import Result


class _Command(Struct, frozen=True):
    """`by` is always the id of the player who asks, and `seat` one of its own that it names."""


class Open(_Command, frozen=True, tag="Open", omit_defaults=True):
    game_id: str
    host: Player
    table: Table
    options: Options
    invite_code: str
    secret: bytes
    idle_seconds: float
    rematch_of: str | None = None
    rotation: tuple[str, ...] = ()
    is_paired: bool = False
    prelude: Prelude = ()
    fixture: Fixture | None = None


class Join(_Command, frozen=True, tag="Join"):
    player: Player


class TakeAnotherSeat(_Command, frozen=True, tag="TakeAnotherSeat"):
    by: str


class AddBot(_Command, frozen=True, tag="AddBot", omit_defaults=True):
    by: str
    level: BotLevel
    skill: int | None = None


class Challenge(_Command, frozen=True, tag="Challenge"):
    by: str
    player: Player


class WithdrawChallenge(_Command, frozen=True, tag="WithdrawChallenge"):
    by: str
    player_id: str


class AnswerChallenge(_Command, frozen=True, tag="AnswerChallenge"):
    by: str
    accept: bool


class Leave(_Command, frozen=True, tag="Leave", omit_defaults=True):
    by: str
    seat: int | None = None
    """None for all its seats."""


class Remove(_Command, frozen=True, tag="Remove"):
    by: str
    player_id: str


class Cancel(_Command, frozen=True, tag="Cancel"):
    by: str


class Start(_Command, frozen=True, tag="Start"):
    by: str


class Play(_Command, frozen=True, tag="Play"):
    by: str
    move: Move
    expected_version: int | None = None
    seat: int | UnsetType = UNSET
    """Unset and not None, so that a move without one is encoded as it was released."""


class Resign(_Command, frozen=True, tag="Resign", omit_defaults=True):
    by: str
    seat: int | None = None
    """None for all its seats."""


class RequestUndo(_Command, frozen=True, tag="RequestUndo", omit_defaults=True):
    by: str
    seat: int | None = None


class AnswerUndo(_Command, frozen=True, tag="AnswerUndo", omit_defaults=True):
    by: str
    undo_id: str
    agree: bool
    seat: int | None = None


class PlayForBot(_Command, frozen=True, tag="PlayForBot"):
    seat: int
    move: Move


class TimeUp(_Command, frozen=True, tag="TimeUp"):
    pass


class Abandon(_Command, frozen=True, tag="Abandon"):
    pass


class ForfeitIdle(_Command, frozen=True, tag="ForfeitIdle"):
    pass


class Downtime(Struct, frozen=True, array_like=True):
    """A time in which the service could take no move."""

    since: datetime | None
    """None if it is not known, as after a release that kept no heartbeat."""
    until: datetime


class CreditDowntime(_Command, frozen=True, tag="CreditDowntime"):
    downtimes: tuple[Downtime, ...]
    """Oldest first."""


class Finish(_Command, frozen=True, tag="Finish"):
    result: Result
    """Worked out by a worker and kept, so that a replay neither scores nor changes a result."""


Seating: TypeAlias = (
    Join
    | TakeAnotherSeat
    | AddBot
    | Challenge
    | WithdrawChallenge
    | AnswerChallenge
    | Leave
    | Remove
    | Cancel
    | Start
)
Playing: TypeAlias = Play | Resign | RequestUndo | AnswerUndo
Automatic: TypeAlias = PlayForBot | TimeUp | Abandon | ForfeitIdle | CreditDowntime | Finish
Command: TypeAlias = Seating | Playing | Automatic


class Entry(Struct, frozen=True, array_like=True):
    """One line of a match's log. The nth line makes version n."""

    at: datetime
    command: Open | Command
