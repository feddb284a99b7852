"""What happens at any table."""

from meeplehall.games.catalog import Outcome
from meeplehall.games.protocol import Event, Turn
from meeplehall.tables.match import Table
from meeplehall.tables.players import Player


class TableOpened(Event, frozen=True):
    table: Table


class PlayerJoined(Event, frozen=True):
    player: Player


class PlayerChallenged(Event, frozen=True):
    player: Player


class ChallengeEnded(Event, frozen=True):
    player: Player
    declined: bool


class GameStarted(Event, frozen=True):
    table: Table


class TurnChanged(Event, frozen=True):
    turn: Turn


class PlayEnded(Event, frozen=True):
    pass


class GameFinished(Event, frozen=True):
    outcome: Outcome
