"""What happens at any table."""

from functools import singledispatch

from meeplehall.api.accounts import Player
from meeplehall.api.describing import about, interface, output
from meeplehall.api.tables.result import GameResult
from meeplehall.api.tables.table import Table
from meeplehall.games.protocol import Event, Phase
from meeplehall.tables import events


@interface
class GameEvent:
    """Something that happened. More types will come: clients ignore those they do not know."""

    seat: int | None = about("The seat that it concerns, if any.")


@output
class TableOpened(GameEvent):
    """The first event of every game, which is now WAITING."""

    table: Table = about("Its terms.")


@output
class PlayerJoined(GameEvent):
    """A player took `seat`. That ends any challenge to them."""

    player: Player = about("Who.")


@output
class PlayerChallenged(GameEvent):
    """The host challenged a player, and a seat is held for them."""

    player: Player = about("Who.")


@output
class ChallengeEnded(GameEvent):
    """A held seat is free again."""

    player: Player = about("Who was challenged.")
    declined: bool = about("False if the host withdrew the challenge, or started without them.")


@output
class GameStarted(GameEvent):
    """The game is now PLAYING, and `seat` moves first. The deal follows."""

    table: Table = about("Its terms, with the empty seats closed up.")


@output
class TurnChanged(GameEvent):
    """Follows the start and each move but the last. `seat` is null if several seats may move."""

    phase: Phase = about("The kind of move that is due.")
    active_seats: list[int] = about("The seats that owe it.")


@output
class PlayEnded(GameEvent):
    """The last move is made, and the game is now SCORING."""


@output
class GameFinished(GameEvent):
    """The last event of a game, which is now FINISHED."""

    result: GameResult = about("The final scoring.")


@singledispatch
def event_of(event: Event) -> GameEvent:
    """Each game registers a function of its own for its events."""
    match event:
        case events.TableOpened(seat, table):
            return TableOpened(seat=seat, table=Table.of(table))
        case events.PlayerJoined(seat, player):
            return PlayerJoined(seat=seat, player=Player.of(player))
        case events.PlayerChallenged(seat, player):
            return PlayerChallenged(seat=seat, player=Player.of(player))
        case events.ChallengeEnded(seat, player, declined):
            return ChallengeEnded(seat=seat, player=Player.of(player), declined=declined)
        case events.GameStarted(seat, table):
            return GameStarted(seat=seat, table=Table.of(table))
        case events.TurnChanged(seat, turn):
            return TurnChanged(seat=seat, phase=turn.phase, active_seats=list(turn.seats))
        case events.PlayEnded(seat):
            return PlayEnded(seat=seat)
        case events.GameFinished(seat, outcome):
            return GameFinished(seat=seat, result=GameResult.of(outcome))
    raise TypeError(f"The API has no type for {type(event)}.")
