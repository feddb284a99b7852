"""One game at one table, secrets included, as it stands at one version."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from meeplehall.games.catalog import AnyRules, Options, Outcome, State, rules_for
from meeplehall.games.protocol import Turn
from meeplehall.tables.players import Player

HOST = 0


class Visibility(StrEnum):
    PRIVATE = "PRIVATE"
    UNLISTED = "UNLISTED"
    PUBLIC = "PUBLIC"


class TimeoutAction(StrEnum):
    BOT_MOVES = "BOT_MOVES"
    FORFEIT = "FORFEIT"


class Status(StrEnum):
    WAITING = "WAITING"
    PLAYING = "PLAYING"
    SCORING = "SCORING"
    FINISHED = "FINISHED"
    ABANDONED = "ABANDONED"

    @property
    def is_over(self) -> bool:
        return self in (Status.FINISHED, Status.ABANDONED)


class Table(Struct, frozen=True):
    seats: int = 2
    visibility: Visibility = Visibility.PRIVATE
    first_seat: int | None = None
    turn_seconds: int | None = None
    on_timeout: TimeoutAction = TimeoutAction.BOT_MOVES


class Match(Struct, frozen=True, kw_only=True):
    id: str
    version: int
    revision: str
    """Random for each change: a store that is rolled back uses a version again, but not this."""
    at: datetime
    table: Table
    options: Options
    invite_code: str
    secret: bytes
    """Every shuffle and lot of the game follows from it."""
    status: Status = Status.WAITING
    players: tuple[Player, ...]
    """By seat."""
    challenged: tuple[Player, ...] = ()
    """Those for whom a seat is held until they answer."""
    state: State | None = None
    outcome: Outcome | None = None
    moved_at: int = 0
    """The version of the start, or of the latest move."""
    turn_began: int = 0
    """The version since which the seats that owe a move have owed it."""

    @property
    def rules(self) -> AnyRules:
        return rules_for(self.options)

    @property
    def turn(self) -> Turn | None:
        return self.rules.turn(self.state) if self.status is Status.PLAYING else None

    def seat_of(self, player_id: str | None) -> int | None:
        seats = (seat for seat, player in enumerate(self.players) if player.id == player_id)
        return next(seats, None)

    def challenge_to(self, player_id: str) -> Player | None:
        return next((player for player in self.challenged if player.id == player_id), None)
