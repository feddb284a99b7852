"""What a position is worth, and so what each way to play a turn is worth."""

from math import exp, log, sqrt
from typing import Annotated

from meeplehall_workers.bots.carcassonne.evaluation.buffer import TermBuffer
from meeplehall_workers.bots.carcassonne.evaluation.extraction import extract_terms
from meeplehall_workers.bots.carcassonne.evaluation.features import compute_chances
from meeplehall_workers.bots.carcassonne.evaluation.nets import SHAPE, net_output
from meeplehall_workers.bots.carcassonne.rules.bits import lowest_bit
from meeplehall_workers.bots.carcassonne.rules.faces import NONE
from meeplehall_workers.bots.carcassonne.rules.figures import (
    MOST_ACTIONS,
    finish_turn,
    legal_actions,
)
from meeplehall_workers.bots.carcassonne.rules.game import MOST_SITES, Game, copy_game
from meeplehall_workers.bots.carcassonne.rules.laying import lay, list_placements
from meeplehall_workers.bots.carcassonne.rules.scoring import final_scores
from meeplehall_workers.bots.compiling import inlined, kernel
from meeplehall_workers.bots.records import Array, Count, blank

MOST_PLACEMENTS = 4 * MOST_SITES
MOST_TURNS = MOST_PLACEMENTS * MOST_ACTIONS
SCORE_SPREAD = 1.2
"""About how far a score ends from what was expected, for the square root of the tiles left."""


class Turn:
    site: Count
    """NONE if the tile has been laid already."""
    face: Count
    action: Count
    lead: Annotated[float, "f8"]


class Evaluator:
    """The weights, and the scratch space of the kernels below."""

    weights: Annotated[Array, "f4", *SHAPE]
    buffer: Annotated[TermBuffer, TermBuffer]
    laid: Annotated[Game, Game]
    finished: Annotated[Game, Game]
    placements: Annotated[Array, "u2", MOST_PLACEMENTS]
    turn_count: Count
    turns: Annotated[list[Turn], Turn, MOST_TURNS]


def new_evaluator(weights: Array) -> Evaluator:
    evaluator = blank(Evaluator)
    evaluator.weights[:] = weights
    return evaluator


@kernel
def evaluate(evaluator: Evaluator, game: Game, seat: int) -> float:
    """The lead that a seat can expect at the end, in a game between turns.

    Leaves every seat's expected score, give or take what all will gain alike, in `buffer.points`.
    """
    buffer = evaluator.buffer
    if game.tiles_left:
        extract_terms(game, buffer)
        for index in range(buffer.row_count):
            row = buffer.rows[index]
            buffer.points[row.seat] += net_output(evaluator.weights[row.net], row.terms, row.scale)
    else:
        final_scores(game, buffer.points)
    return _lead(game, buffer.points, seat)


@kernel
def evaluate_turns(evaluator: Evaluator, game: Game, kind: int) -> None:
    """Lists in `turns` every way to play a tile, or to finish the turn if the kind is NONE."""
    compute_chances(game, evaluator.buffer)
    evaluator.turn_count = 0
    if kind == NONE:
        copy_game(evaluator.laid, game)
        _evaluate_actions(evaluator, NONE)
        return
    for index in range(list_placements(game, kind, evaluator.placements)):
        site, turns = evaluator.placements[index] >> 2, evaluator.placements[index] & 3
        copy_game(evaluator.laid, game)
        lay(evaluator.laid, site, 4 * kind + turns)
        _evaluate_actions(evaluator, site)


@kernel
def best_turn(evaluator: Evaluator) -> Turn:
    """The one of `turns` with the highest lead."""
    best = 0
    for index in range(evaluator.turn_count):
        if evaluator.turns[index].lead > evaluator.turns[best].lead:
            best = index
    return evaluator.turns[best]


@kernel
def play(game: Game, site: int, face: int, action: int) -> None:
    """Plays a whole turn. Mirrors `moves.make_move`, for the tile and then the figure."""
    if site != NONE:
        lay(game, site, face)
    finish_turn(game, action)


@inlined
def _evaluate_actions(evaluator: Evaluator, site: int) -> None:
    """Adds to `turns` each way to finish the turn in `laid`."""
    actions = legal_actions(evaluator.laid)
    while actions:
        turn = evaluator.turns[evaluator.turn_count]
        evaluator.turn_count += 1
        turn.site, turn.face, turn.action = site, evaluator.laid.last_face, lowest_bit(actions)
        actions &= actions - 1
        copy_game(evaluator.finished, evaluator.laid)
        finish_turn(evaluator.finished, turn.action)
        turn.lead = evaluate(evaluator, evaluator.finished, evaluator.laid.mover)


@kernel
def _lead(game: Game, points: Array, seat: int) -> float:
    """Over the best rival. While tiles remain any rival may turn out the best, so all count."""
    best: float = points[1 if seat == 0 else 0]
    for rival in range(game.seats):
        if rival != seat:
            best = max(best, points[rival])
    if game.seats > 2 and game.tiles_left:
        temperature = SCORE_SPREAD * sqrt(game.tiles_left)
        total = 0.0
        for rival in range(game.seats):
            if rival != seat:
                total += exp((points[rival] - best) / temperature)
        best += temperature * log(total)
    mine: float = points[seat]
    return mine - best
