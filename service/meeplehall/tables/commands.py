"""What can be done to a match. Its log is a list of these, so their shape is a stored format."""

from datetime import datetime
from typing import TypeAlias

from msgspec import Struct

from meeplehall.games.catalog import Move, Options, Outcome
from meeplehall.games.plans import BotLevel
from meeplehall.tables.match import Table
from meeplehall.tables.players import Player


class _Command(Struct, frozen=True, tag=True):
    """`by` is always the id of the player who asks."""


class Open(_Command, frozen=True):
    game_id: str
    host: Player
    table: Table
    options: Options
    invite_code: str
    secret: bytes


class Join(_Command, frozen=True):
    player: Player


class AddBot(_Command, frozen=True):
    by: str
    level: BotLevel


class Challenge(_Command, frozen=True):
    by: str
    player: Player


class WithdrawChallenge(_Command, frozen=True):
    by: str
    player_id: str


class AnswerChallenge(_Command, frozen=True):
    by: str
    accept: bool


class Start(_Command, frozen=True):
    by: str


class Play(_Command, frozen=True):
    by: str
    move: Move
    expected_version: int | None = None


class PlayForBot(_Command, frozen=True):
    seat: int
    move: Move


class Finish(_Command, frozen=True):
    outcome: Outcome
    """Worked out by a worker and kept, so that a replay neither scores nor changes a result."""


Command: TypeAlias = (
    Join
    | AddBot
    | Challenge
    | WithdrawChallenge
    | AnswerChallenge
    | Start
    | Play
    | PlayForBot
    | Finish
)


class Entry(Struct, frozen=True, array_like=True):
    """One line of a match's log. The nth line makes version n."""

    at: datetime
    revision: str
    command: Open | Command
