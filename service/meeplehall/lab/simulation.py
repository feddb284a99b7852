"""What the simulations of all games offer."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, Self

from meeplehall.games.protocol import MoveT, Rules, StateT, ViewT
from meeplehall.refusals import invalid


class Simulation(ABC, Generic[StateT, MoveT, ViewT]):
    """A game with nothing hidden, which changes in place. Get one from `samples`."""

    _rules: ClassVar[Rules[Any, Any, Any, Any]]
    seats: int

    @property
    @abstractmethod
    def mover(self) -> int | None:
        """The seat to move, or None once the game is over."""

    @abstractmethod
    def moves(self) -> list[MoveT]:
        """The mover's legal moves, which are those of the plain rules in another order."""

    def play(self, move: MoveT) -> None:
        """Makes the mover's move. An illegal one raises a Refusal, and changes nothing."""
        try:
            if self._try(move):
                return
            if isinstance(move, self._rules.move_types):  # The plain rules name the cause.
                self._rules.play(self.state(), self.mover or 0, move)
        except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
            pass
        raise invalid(f"{move!r} is not a {self._rules.name} move. Play one of `moves()`.")

    @abstractmethod
    def play_out(self) -> None:
        """Plays random moves for every seat until the game is over."""

    @abstractmethod
    def copy(self) -> Self:
        """The same game, with the same hidden cards or tiles, to change apart from this one."""

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        """Copies with a generator each would all play out the same game."""
        return self.copy()

    @abstractmethod
    def scores(self) -> tuple[int, ...]:
        """By seat, if the game ended now."""

    @abstractmethod
    def winners(self) -> tuple[int, ...]:
        """The seats that would win if the game ended now."""

    def lead(self, seat: int) -> int:
        """The points by which a seat is better than the best other, if the game ended now."""
        return self._rules.lead(self.scores(), self._checked(seat))

    @abstractmethod
    def state(self) -> StateT:
        """The game as the plain rules hold it, with all that was sampled."""

    def view(self, seat: int) -> ViewT:
        """What a seat may know, as a bot is given it."""
        view: ViewT = self._rules.view(self.state(), self._checked(seat))
        return view

    @abstractmethod
    def _try(self, move: MoveT) -> bool:
        """Makes the move if it is legal, and says whether it was. A malformed one may raise."""

    def _checked(self, seat: int) -> int:
        if seat not in range(self.seats):
            raise invalid(f"The seats are 0 to {self.seats - 1}, not {seat!r}.")
        return int(seat)
