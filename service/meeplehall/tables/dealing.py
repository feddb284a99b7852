"""All the chance in a game, from its secret. docs/clients/records.md gives the method."""

import hashlib

from meeplehall.games.catalog import Options, State, rules_for
from meeplehall.games.chance import Chance
from meeplehall.games.protocol import Step
from meeplehall.tables.match import Prelude


def commitment_to(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def first_seat(secret: bytes, seats: int, chosen: int | None) -> int:
    if chosen is not None and chosen < seats:
        return chosen
    return Chance(secret, "first seat").below(seats)  # A stream of its own: all see this draw.


def order(secret: bytes, options: Options) -> list[str]:
    return list(map(str, rules_for(options).order(options, Chance(secret, "shuffle"))))


def deal(secret: bytes, options: Options, seats: int, chosen: int | None) -> Step[State]:
    first = first_seat(secret, seats, chosen)
    return rules_for(options).start(options, seats, first, Chance(secret, "shuffle"))


def set_up(
    secret: bytes, options: Options, seats: int, chosen: int | None, prelude: Prelude
) -> Step[State]:
    """The deal and then the prelude, with the events of both."""
    step = deal(secret, options, seats, chosen)
    events = list(step.events)
    for seat, move in prelude:
        step = rules_for(options).play(step.state, seat, move)
        events += step.events
    return Step(step.state, events)
