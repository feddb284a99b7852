"""One game at one table, secrets included, as it stands at one version."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import TypeAlias

from msgspec import UNSET, Struct, UnsetType

from meeplehall.games.catalog import AnyRules, Move, Options, State, rules_for
from meeplehall.games.plans import BotLevel
from meeplehall.games.protocol import Turn
from meeplehall.tables.players import Player, built_in_bot
from meeplehall.tables.results import Departure, Result

HOST = 0

STAND_IN = built_in_bot(BotLevel.MEDIUM)
"""Plays for a seat that has left, or whose time is up."""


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
        return self in _OVER


_OVER = (Status.FINISHED, Status.ABANDONED)


class Table(Struct, frozen=True):
    seats: int = 2
    visibility: Visibility = Visibility.PRIVATE
    first_seat: int | None = None
    turn_seconds: int | None = None
    on_timeout: TimeoutAction = TimeoutAction.BOT_MOVES
    rated: bool = False
    chat: bool = True
    bank_seconds: int | UnsetType = UNSET
    """Unset and not None, so that a table without one is encoded as it was released."""
    from_turn: int | UnsetType = UNSET
    """The turn of a record at which the game starts, from 1."""

    @property
    def has_clock(self) -> bool:
        return self.turn_seconds is not None or self.bank_seconds is not UNSET

    @property
    def longest_turn_seconds(self) -> int:
        """0 without a clock."""
        return (self.turn_seconds or 0) + (self.bank_seconds or 0)


class Made(Struct, frozen=True, array_like=True):
    """A move that stands."""

    version: int
    seat: int
    move: Move
    begins_a_turn: bool


Prelude: TypeAlias = tuple[tuple[int, Move], ...]
"""The moves of a record that are made before a game starts, each with its seat."""


class UndoRequest(Struct, frozen=True):
    id: str
    seat: int
    waiting_for: tuple[int, ...]
    agreed: tuple[int, ...]


class Fixture(Struct, frozen=True, array_like=True):
    """A game's place in a tournament. Rounds and tables count from 1."""

    tournament_id: str
    round: int
    table: int


class Match(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    version: int
    revision: str = ""
    """Random for each commit: a store that is rolled back uses a version again, but not this."""
    at: datetime
    opened_at: datetime
    table: Table
    options: Options
    invite_code: str
    secret: bytes
    """Every shuffle and lot of the game follows from it."""
    rematch_of: str | None
    rotation: tuple[str, ...] = ()
    """In a rematch that is for the same players only: their `seat_keys`, in order to begin."""
    declined_by: Player | None = None
    """Who closed such a rematch by saying no."""
    status: Status = Status.WAITING

    players: tuple[Player, ...]
    """By seat. In an unrated game a player may have several."""
    is_paired: bool = False
    """The service chose the players, who did not pick each other."""
    fixture: Fixture | None = None
    challenged: tuple[Player, ...] = ()
    """Those for whom a seat is held until they answer."""
    removed: tuple[str, ...] = ()
    """The ids of the latest players whom the host has removed."""
    departures: tuple[Departure, ...] = ()

    state: State | None = None
    prelude: Prelude = ()
    """Nobody at this table made these moves, and nobody takes them back."""
    moves: tuple[Made, ...] = ()
    """For taking back, and so dropped when the game is over."""
    undo: UndoRequest | None = None
    refused_undos: tuple[int, ...] = ()
    """For each refused request, the version of the first move that it would have taken back."""
    stand_in_turns: tuple[int, ...] = ()
    """The seat of each turn that the stand-in has played or finished, if the game is rated."""
    result: Result | None = None
    is_voided: bool = False
    """The operator has made its result count for nothing. This alone is not in the log."""

    moved_at: int = 0
    """The version of the start, or of the latest move or take-back."""
    turn_began: int = 0
    """The version since which the seats that owe a move have owed their turn."""
    turn_began_at: datetime | None = None
    """Downtime moves it later, as it does `active_at`."""
    credited_until: datetime | None = None
    """The end of the latest downtime that has been given back."""
    banks: tuple[int, ...] = ()
    """By seat, in milliseconds, without what a running clock has spent."""
    bank_after_move: tuple[int, ...] = ()
    """The mover's, for each of `moves`."""
    late: tuple[int, ...] = ()
    """The seats whose time for this turn is up."""
    no_shows: tuple[int, ...] = ()
    """The seats that ran out of time before their first move. Such a game is not rated."""
    idle_seconds: float
    active_at: datetime
    """When a player, and not a built-in bot or a clock, last did anything."""

    @property
    def rules(self) -> AnyRules:
        return rules_for(self.options)

    @property
    def turn(self) -> Turn | None:
        return self.rules.turn(self.state) if self.status is Status.PLAYING else None

    @property
    def is_practice(self) -> bool:
        """It starts from a record, or a player has several seats. It counts as no win or loss."""
        return is_practice(self.table, self.players)

    @property
    def free_seats(self) -> int:
        if self.status is not Status.WAITING:
            return 0
        return self.table.seats - len(self.players) - sum(map(self.seats_owed, self.challenged))

    def seats_owed(self, player: Player) -> int:
        """How many it takes on joining. In a rematch, as many as it had."""
        return 1 + sum(key.startswith(f"{player.id}#") for key in self.rotation)

    @property
    def seat_keys(self) -> list[str]:
        """By seat, the player's id. Its second seat has "#1" after that, and so on."""
        earlier = (self.players[:seat].count(player) for seat, player in enumerate(self.players))
        return [
            f"{player.id}#{count}" if count and player.level is None else player.id
            for player, count in zip(self.players, earlier, strict=True)
        ]

    @property
    def players_to_move(self) -> tuple[int, ...]:
        """The seats that owe a move, but for those that a built-in bot plays."""
        turn = self.turn
        return tuple(seat for seat in turn.seats if not self.bot_for(seat)) if turn else ()

    @property
    def deadlines(self) -> dict[int, datetime]:
        """Built-in bots have no clock: a server that is short of workers forfeits nobody."""
        if not (self.table.has_clock and self.turn_began_at):
            return {}
        due = self.turn_began_at + timedelta(seconds=self.table.turn_seconds or 0)
        if not self.banks:
            return dict.fromkeys(self.players_to_move, due)
        return {s: due + timedelta(milliseconds=self.banks[s]) for s in self.players_to_move}

    @property
    def deadline(self) -> datetime | None:
        return min(deadlines.values()) if (deadlines := self.deadlines) else None

    @property
    def forfeits_when_idle(self) -> bool:
        """Whether those who owe a move lose, in place of the game being abandoned."""
        table = self.table
        return table.rated and not table.has_clock and bool(self.moves and self.players_to_move)

    @property
    def _is_played_out_when_idle(self) -> bool:
        """Or whoever is losing to a built-in bot could walk away from a long clock, unrated."""
        table = self.table
        counts = table.rated and table.has_clock and not self.no_shows
        return counts and any(player.level for player in self.players)

    @property
    def abandoned_at(self) -> datetime | None:
        if self.status not in (Status.WAITING, Status.PLAYING):
            return None
        # Long enough for every seat's clock to run out first.
        a_round = (len(self.players) + 1) * self.table.longest_turn_seconds
        since = self.active_at
        if (self.forfeits_when_idle or self._is_played_out_when_idle) and self.turn_began_at:
            since = max(since, self.turn_began_at)  # Moves by bots count here.
        return since + timedelta(seconds=max(self.idle_seconds, a_round))

    def seat_of(self, player_id: str | None) -> int | None:
        """Of several: the lowest that owes a move, or else the lowest that is still in play.

        A stored command that names no seat is replayed by this rule, so it must not change.
        """
        for seat, player in enumerate(self.players):
            if player.id == player_id:
                if player.level or self.players.count(player) == 1:
                    return seat
                due = self.players_to_move
                return min(self.seats_of(player_id), key=lambda s: (s not in due, self.has_left(s)))
        return None

    def seats_of(self, player_id: str | None) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.id == player_id]

    def seats_in_play(self, player_id: str) -> list[int]:
        return [seat for seat in self.seats_of(player_id) if not self.has_left(seat)]

    def challenge_to(self, player_id: str) -> Player | None:
        return next((player for player in self.challenged if player.id == player_id), None)

    def has_left(self, seat: int) -> bool:
        return bool(self.departures) and any(each.seat == seat for each in self.departures)

    def bot_for(self, seat: int) -> Player | None:
        """The built-in bot that plays a seat now, if one does."""
        player = STAND_IN if seat in self.late or self.has_left(seat) else self.players[seat]
        return player if player.level else None


def is_practice(table: Table, players: tuple[Player, ...]) -> bool:
    accounts = [player.id for player in players if player.level is None]
    return table.from_turn is not UNSET or len(set(accounts)) < len(accounts)
