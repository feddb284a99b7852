"""Whole games, worked out beforehand, so that every server is sent the same moves."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from meeplehall.games import carcassonne, parade
from meeplehall.games.catalog import AnyRules, Move, Options, rules_for
from meeplehall.games.chance import Chance

SEATS = 4


@dataclass(frozen=True)
class Script:
    options: Options
    """With a preset order. Seat 0 moves first."""
    moves: tuple[tuple[int, Move], ...]
    scores: tuple[int, ...]

    @property
    def rules(self) -> AnyRules:
        return rules_for(self.options)


@cache
def parade_game(seed: int) -> Script:
    """Each seat takes as few cards as it can, as people do."""
    rng = Random(seed)

    def choose(view: parade.View, moves: list[Move]) -> Move:
        if isinstance(moves[0], parade.DiscardCards):
            return moves[0]
        return min(moves, key=lambda move: len(parade.leavers(view.parade, move.card)))

    return _played(parade.Options(tuple(rng.sample(parade.ALL_CARDS, 66))), choose)


@cache
def carcassonne_game(seed: int) -> Script:
    """With farmers, at random. Most turns place no figure, so that some are left late on."""
    rng, variant = Random(seed), carcassonne.Variant(farmers=True)

    def choose(view: carcassonne.Position, moves: list[Move]) -> Move:
        skips = carcassonne.SkipMeeple() in moves and rng.random() < 0.5
        return carcassonne.SkipMeeple() if skips else rng.choice(moves)

    tiles = carcassonne.RULES.order(carcassonne.Options(variant), Chance(rng.randbytes(32), ""))
    return _played(carcassonne.Options(variant, tuple(tiles)), choose)


def _played(options: Options, choose: Callable[[Any, list[Move]], Move]) -> Script:
    rules, moves = rules_for(options), []
    state = rules.start(options, SEATS, 0, Chance(b"", "")).state
    while turn := rules.turn(state):
        view = rules.view(state, seat := turn.seats[0])
        moves.append((seat, choose(view, list(rules.legal_moves(view)))))
        state = rules.play(state, *moves[-1]).state
    return Script(options, tuple(moves), rules.score(state).scores)
