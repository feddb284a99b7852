"""What every kind of game shows."""

from datetime import datetime
from functools import singledispatch

from strawberry import ID, Private

from meeplehall.api.accounts import Player
from meeplehall.api.describing import about, enum, field, interface, output
from meeplehall.api.tables.result import GameResult
from meeplehall.api.tables.table import Table
from meeplehall.games.protocol import Phase
from meeplehall.tables.match import Status
from meeplehall.tables.sight import Sight

enum(
    Status,
    "GameStatus",
    "How far a game has come.",
    WAITING="Seats are still free.",
    PLAYING="A move is due.",
    SCORING="The last move is made and a worker is scoring the game.",
    FINISHED="It has a result.",
    ABANDONED="It ended without a result.",
)
enum(
    Phase,
    "Phase",
    "The kind of move that is due.",
    PLAY_CARD="Parade: playCard.",
    DISCARD_CARDS="Parade: discardCards, by all seats at once.",
    PLACE_TILE="Carcassonne: placeTile.",
    PLACE_MEEPLE="Carcassonne: placeMeeple, skipMeeple or recallAbbot.",
)


@output
class UndoRequest:
    """A request to take a turn back."""

    id: ID = about("Names the request in an answer.")
    seat: int = about("Who asks.")
    waiting_for: list[int] = about("The seats that have not answered.")


@interface
class Seat:
    """A place at a table, and who has it."""

    sight: Private[Sight]
    index: int = about("Its number, from 0. Turns go by it, and the host has seat 0.")
    resigned: bool = about("Always false: this server has no resigning.", default=False)

    @field
    def id(self) -> ID:
        """Differs from game to game, so that a client's cache keeps seats apart."""
        return ID(f"seat_{self.sight.id}_{self.index}")

    @field
    def player(self) -> Player:
        """Who sits here."""
        return Player.of(self.sight.players[self.index])


@interface
class Game:
    """A game of any kind, as the caller may see it."""

    sight: Private[Sight]
    deadline: datetime | None = about(
        "When the turn's time is up; null without a clock.", default=None
    )
    undo_request: UndoRequest | None = about(
        "Always null: this server has no taking back.", default=None
    )

    @field
    def id(self) -> ID:
        """Cannot be guessed."""
        return ID(self.sight.id)

    @field
    def version(self) -> int:
        """1 at creation, and one more with every change."""
        return self.sight.version

    @field
    def status(self) -> Status:
        """How far the game has come."""
        return self.sight.status

    @field
    def table(self) -> Table:
        """The terms on which it is played."""
        return Table.of(self.sight.table)

    @field
    def invite_code(self) -> str | None:
        """For joinGame. Shown to its players, and to anyone if the game is public."""
        return self.sight.invite_code

    @field
    def seats(self) -> list[Seat]:
        """The seats taken so far."""
        raise NotImplementedError("Each game has its own kind of seat.")

    @field
    def challenged(self) -> list[Player]:
        """Those for whom a seat is held until they answer a challenge."""
        return list(map(Player.of, self.sight.challenged))

    @field
    def my_seat(self) -> int | None:
        """The caller's seat; null for a spectator."""
        return self.sight.seat

    @field
    def active_seats(self) -> list[int]:
        """The seats that may move now."""
        return list(self.sight.turn.seats) if self.sight.turn else []

    @field
    def phase(self) -> Phase | None:
        """The kind of move that is due; null unless the game is being played."""
        return self.sight.turn.phase if self.sight.turn else None

    @field
    def preset_order(self) -> bool:
        """True if the host fixed the order of the cards or tiles."""
        return self.sight.is_preset

    @field
    def result(self) -> GameResult | None:
        """Null unless FINISHED."""
        return GameResult.of(self.sight.outcome) if self.sight.outcome else None


@singledispatch
def game_for(view: object, sight: Sight) -> Game:
    """Each game registers its own."""
    raise TypeError(f"The API has no type for {type(view)}.")


def game_of(sight: Sight) -> Game:
    return game_for(sight.view, sight)
