"""What a game must offer to be played at a table."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from types import UnionType
from typing import TYPE_CHECKING, Any, Generic, Self

from msgspec import Struct
from typing_extensions import TypeVar

from meeplehall.games.chance import Chance
from meeplehall.refusals import ErrorCode, Refusal

OptionsT = TypeVar("OptionsT")
StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")
ViewT = TypeVar("ViewT")
LineT = TypeVar("LineT")
EventT = TypeVar("EventT")


class BasePhase(StrEnum):
    """A kind of move. Each game lists its own in a subclass."""

    action: str
    """Completes "It is time to ..."."""
    begins_a_turn: bool

    def __new__(cls, value: str, action: str = "", begins_a_turn: bool = True) -> Self:
        phase = str.__new__(cls, value)
        phase._value_, phase.action, phase.begins_a_turn = value, action, begins_a_turn
        return phase


class Phase(BasePhase):
    """The phases of Parade and Carcassonne, which programs import from here."""

    PLAY_CARD = "PLAY_CARD", "play a card"
    DISCARD_CARDS = "DISCARD_CARDS", "discard two cards"
    PLACE_TILE = "PLACE_TILE", "lay a tile"
    PLACE_MEEPLE = "PLACE_MEEPLE", "decide on a figure", False


if TYPE_CHECKING:
    PhaseT = TypeVar("PhaseT", bound=BasePhase, default=Phase)
else:  # msgspec decodes a bare `Turn` by the bound, and ignores a default.
    PhaseT = TypeVar("PhaseT", bound=Phase)


class Turn(Struct, Generic[PhaseT], frozen=True):
    """The kind of move that is due, and the seats that owe it."""

    phase: PhaseT
    seats: tuple[int, ...]


def check_turn(turn: Turn[Any] | None, seat: int, phase: BasePhase) -> None:
    """Refuses unless `seat` owes a move of this phase."""
    if turn is None:
        raise Refusal(ErrorCode.WRONG_PHASE, "The last move of this game has been made.")
    due = turn.phase.action
    if seat not in turn.seats:
        owing = " and ".join(f"seat {other}" for other in turn.seats)
        raise Refusal(
            ErrorCode.NOT_YOUR_TURN, f"You are in seat {seat}; the game waits for {owing} to {due}."
        )
    if phase is not turn.phase:
        raise Refusal(ErrorCode.WRONG_PHASE, f"It is time to {due}, not to {phase.action}.")


class Event(Struct, frozen=True, tag=True):
    """Something that happened in plain sight."""

    seat: int | None


class Whisper(Struct, frozen=True):
    """Something that happened, of which the seat concerned learns more than the others do."""

    told: Event
    overheard: Event


def witnessed(events: Iterable[Event | Whisper], viewer: int | None) -> list[Event]:
    """The events as one seat, or a spectator (None), learns of them."""

    def heard(whisper: Whisper) -> Event:
        is_for_viewer = viewer is not None and viewer == whisper.told.seat
        return whisper.told if is_for_viewer else whisper.overheard

    return [heard(event) if isinstance(event, Whisper) else event for event in events]


@dataclass(frozen=True, slots=True)
class Step(Generic[StateT]):
    """The next state, and what happened on the way to it."""

    state: StateT
    events: Sequence[Event | Whisper]


class Outcome(Struct, Generic[LineT, EventT], frozen=True):
    """The final scoring. `scores`, `ranks` and `sheet` run by seat."""

    scores: tuple[int, ...]
    ranks: tuple[int, ...]
    sheet: tuple[tuple[LineT, ...], ...]
    events: tuple[EventT, ...]

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, rank in enumerate(self.ranks) if rank == 1)


def ranked(standings: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Rank 1 for the lowest standing. Ties share a rank, and use up the ranks after it."""
    return tuple(1 + sum(other < mine for other in standings) for mine in standings)


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[OptionsT, StateT, MoveT, ViewT]):
    """One game. A state holds secrets; a view holds only what one viewer may know."""

    name: str
    seats: range
    move_types: tuple[type, ...]
    check_options: Callable[[OptionsT], None]
    without_preset: Callable[[OptionsT], OptionsT]
    """The same options, with a shuffle in place of any preset order."""
    order: Callable[[OptionsT, Chance], Sequence[object]]
    """The cards or tiles as `start` stacks them."""
    start: Callable[[OptionsT, int, int, Chance], Step[StateT]]
    """Deals for this many seats, with this seat to move first."""
    turn: Callable[[StateT], Turn[Any] | None]
    """None after the last move."""
    play: Callable[[StateT, int, MoveT], Step[StateT]]
    """Makes a seat's move, or raises a Refusal."""
    view: Callable[[StateT, int | None], ViewT]
    """What a seat, or a spectator (None), may know."""
    view_before_start: Callable[[OptionsT, int, int | None], ViewT]
    """The same for a table with this many seats taken that has not started."""
    legal_moves: Callable[[ViewT], Sequence[MoveT]]
    """The moves of a seat that owes one, from its view."""
    score: Callable[[StateT], Outcome[Any, Any]]
    """Scores the game as it stands."""
    lowest_score_wins: bool = False
    with_preset: Callable[[OptionsT, Any, int, int], OptionsT] | None = None
    """The same options, preset to an `order` for this many seats, but with what this seat was
    dealt going to seat 0, and so on round. Without it, no game starts from a record."""
    seats_with: Callable[[OptionsT], range] | None = None
    """For a game whose options change `seats`."""

    def seats_for(self, options: OptionsT) -> range:
        return self.seats_with(options) if self.seats_with else self.seats

    def is_preset(self, options: OptionsT) -> bool:
        return options != self.without_preset(options)

    def lead(self, scores: Sequence[int], seat: int) -> int:
        """The points by which a seat is better than the best other."""
        merits = [-score if self.lowest_score_wins else score for score in scores]
        return merits.pop(seat) - max(merits)


@dataclass(frozen=True, kw_only=True)
class Definition:
    """A game's rules, and its structs that are stored. Its package has one, as `DEFINITION`."""

    rules: Rules[Any, Any, Any, Any]
    phases: tuple[BasePhase, ...]
    options: type[Struct]
    state: type[Struct]
    view: type[Struct]
    score_line: type[Struct] | UnionType
    """Each with `array_like=True`, and a `label` and `points`."""
    final_events: tuple[type[Event], ...] = ()
    """Those that `score` gives."""


def tags_of(game: str) -> Callable[[str], str]:
    """For `tag=` in a game's structs. With the game's name in them, no two games' tags collide."""
    return lambda class_name: f"{game}.{class_name}"
