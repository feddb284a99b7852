"""Looking ahead from a view, at the speed of the built-in bots. docs/bots/lab.md is the manual."""

import operator
import random
from collections.abc import Iterator
from random import Random
from typing import Any, overload

import msgspec

from meeplehall.games.carcassonne import Position
from meeplehall.games.parade import View
from meeplehall.games.protocol import ViewT
from meeplehall.lab.carcassonne import CarcassonneSimulation, carcassonne_samples
from meeplehall.lab.parade import ParadeSimulation, parade_samples
from meeplehall.lab.simulation import Simulation
from meeplehall.refusals import Refusal, invalid

__all__ = ["CarcassonneSimulation", "ParadeSimulation", "Refusal", "Simulation", "samples"]


@overload
def samples(view: View, seed: int | None = None) -> Iterator[ParadeSimulation]: ...
@overload
def samples(view: Position, seed: int | None = None) -> Iterator[CarcassonneSimulation]: ...
def samples(view: object, seed: int | None = None) -> Iterator[Simulation[Any, Any, Any]]:
    """Endless games that look like the view of a seat to move, each with what is hidden dealt anew.

    Without a seed, one is taken from the `random` module, which the arena seeds for each game.
    """
    rng = Random(random.getrandbits(64) if seed is None else operator.index(seed))
    if isinstance(view, View):
        return parade_samples(_well_typed(view), rng)
    if isinstance(view, Position):
        return carcassonne_samples(_well_typed(view), rng)
    raise invalid(f"Give a parade.View or a carcassonne.Position, not a {type(view).__name__}.")


def _well_typed(view: ViewT) -> ViewT:
    """A struct's constructor checks no types, but decoding does."""
    try:
        return msgspec.msgpack.decode(msgspec.msgpack.encode(view), type=type(view))
    except (msgspec.ValidationError, OverflowError, TypeError) as error:
        raise invalid(f"This view is malformed: {error}.") from None
