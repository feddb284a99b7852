"""Parade on the kernels, in the terms of the plain rules."""

from collections.abc import Iterable, Iterator
from itertools import combinations, count
from random import Random

import numpy as np

from meeplehall.games.parade import (
    ALL_CARDS,
    RULES,
    Cards,
    DiscardCards,
    Move,
    PlayCard,
    State,
    View,
)
from meeplehall.games.parade.imagined import imagined_view
from meeplehall.games.parade.state import DISCARDS, HAND_SIZE
from meeplehall.lab.simulation import Simulation
from meeplehall.refusals import invalid
from meeplehall_workers.bots.parade.rules import stepping
from meeplehall_workers.bots.parade.rules.dealing import RngState, new_rng_state
from meeplehall_workers.bots.parade.rules.stepping import NONE
from meeplehall_workers.bots.parade.rules.table import NOT_YET, NUMBER_OF, table_of
from meeplehall_workers.bots.records import Array, layout

_WORLD = layout(stepping.World)
_PLAYS: list[Move] = [PlayCard(card) for card in ALL_CARDS]


def parade_samples(view: View, rng: Random) -> Iterator["ParadeSimulation"]:
    _check(view)
    worlds = np.zeros(1, _WORLD)
    worlds["table"], worlds["last_hands"] = table_of(view), NONE
    known = ParadeSimulation(worlds, view.collected, new_rng_state(rng))
    return (known._dealt() for _ in count())


def _check(view: View) -> None:
    seat = view.seat
    if seat is None or view.turn is None or seat not in view.turn.seats:
        raise invalid("Give the view of a seat that is to move.")
    if seat not in range(len(view.collected)):
        raise invalid(f"This is the view of seat {seat}, at a table of {len(view.collected)}.")
    from_viewer = view.collected[seat:] + view.collected[:seat]
    imagined_view(view.hand, view.parade, from_viewer, view.plays_left)


class ParadeSimulation(Simulation[State, Move, View]):
    """The seats discard one after another, and a discard that the view hid is chosen anew."""

    _rules = RULES

    def __init__(self, worlds: Array, collected: tuple[Cards, ...], rng_state: RngState) -> None:
        self._worlds = worlds
        self._collected_before = collected
        self._rng_state = rng_state
        self.seats = len(collected)

    @property
    def mover(self) -> int | None:
        seat = stepping.mover(self._worlds)
        return None if seat == NONE else seat

    def moves(self) -> list[Move]:
        hand = stepping.hand(self._worlds).tolist()
        if len(hand) == HAND_SIZE:
            return [_PLAYS[card] for card in hand]
        return [DiscardCards(pair) for pair in combinations(_cards(hand), DISCARDS)]

    def _try(self, move: Move) -> bool:
        if isinstance(move, PlayCard):
            return stepping.try_cards(self._worlds, NUMBER_OF.get(move.card, NONE), NONE)
        numbers = [NUMBER_OF.get(card, NONE) for card in move.cards]
        is_pair = len(numbers) == DISCARDS and NONE not in numbers
        return is_pair and stepping.try_cards(self._worlds, *numbers)

    def play_out(self) -> None:
        stepping.play_out(self._worlds, self._rng_state)

    def copy(self) -> "ParadeSimulation":
        worlds = np.empty(1, _WORLD)
        stepping.copy_world(worlds, self._worlds)
        return ParadeSimulation(worlds, self._collected_before, self._rng_state)

    def _dealt(self) -> "ParadeSimulation":
        sample = self.copy()
        stepping.deal_hidden(sample._worlds, self._rng_state)
        return sample

    def scores(self) -> tuple[int, ...]:
        return tuple(stepping.standings(self._worlds).tolist()[0])

    def winners(self) -> tuple[int, ...]:
        standings = list(zip(*stepping.standings(self._worlds).tolist(), strict=True))
        return tuple(seat for seat, mine in enumerate(standings) if mine == min(standings))

    def state(self) -> State:
        world = self._worlds[0]
        table, seats = world["table"], range(self.seats)
        last_hands = [_cards(cards) for cards in world["last_hands"].tolist()]
        collected = list(self._collected_before)
        for seat, card in world["taken"][: world["taken_count"]].tolist():
            collected[seat] += (ALL_CARDS[card],)
        if self.mover is None:
            for seat in seats:
                collected[seat] += tuple(sorted(last_hands[seat][DISCARDS:]))
        hands, sizes = table["hands"].tolist(), table["hand_sizes"].tolist()
        return State(
            deck=_cards(table["deck"][: table["deck_size"]].tolist())[::-1],
            parade=_cards(table["parade"][: table["parade_size"]].tolist()),
            hands=tuple(_cards(hands[seat][: sizes[seat]]) for seat in seats),
            collected=tuple(collected),
            discards=tuple(last_hands[seat][:DISCARDS] for seat in seats),
            mover=int(table["mover"]),
            plays_left=None if table["plays_left"] == NOT_YET else int(table["plays_left"]),
        )


def _cards(numbers: Iterable[int]) -> Cards:
    return tuple([ALL_CARDS[number] for number in numbers if number != NONE])
