"""Fitting the policy to the evaluation: the likelier a turn, the better it should evaluate."""

from dataclasses import dataclass

import numpy as np

from meeplehall.games.carcassonne import Position
from meeplehall_workers.bots.adam import Adam
from meeplehall_workers.bots.carcassonne.evaluation.evaluator import (
    evaluate_turns,
    new_evaluator,
    play,
)
from meeplehall_workers.bots.carcassonne.policy.description import Description
from meeplehall_workers.bots.carcassonne.policy.extraction import describe
from meeplehall_workers.bots.carcassonne.policy.nets import (
    BIAS,
    FIRST_FIGURE,
    OUTPUTS,
    SHAPE,
    TILE,
)
from meeplehall_workers.bots.carcassonne.policy.terms import FILLED, NETS
from meeplehall_workers.bots.carcassonne.rules.faces import MOST_PIECES
from meeplehall_workers.bots.carcassonne.rules.figures import SKIP
from meeplehall_workers.bots.carcassonne.rules.loading import load
from meeplehall_workers.bots.carcassonne.rules.pile import shuffled, unseen_tiles
from meeplehall_workers.bots.carcassonne.rules.tile_sets import draw
from meeplehall_workers.bots.records import Array, blank

TEMPERATURE = 0.6
"""A turn that is this many points worse should be e times less likely."""
_ILLEGAL = -1e3
_ACTIONS = np.arange(SKIP + 1)


@dataclass(frozen=True)
class Lesson:
    """The draws of one game: the rows that describe each, and its turns with their leads."""

    inputs: list[Array]
    """For each net [row, term], and a last column of ones. Rows are numbered through the nets."""
    placement_of_row: Array
    placement_of_turn: Array
    output_of_turn: Array
    """In [row, output], flattened. For a skip it is the one past the last, which is 0."""
    first_turns: Array
    """Of each draw."""
    leads: Array
    """Less the best of that draw."""


def play_lesson(weights: Array, position: Position, rng: np.random.Generator) -> Lesson:
    """Plays a game by the evaluation."""
    evaluator, description, game = new_evaluator(weights), blank(Description), load(position)
    all_turns, rows = np.asarray(evaluator.turns), np.asarray(description.rows)
    draws = []
    for tile in shuffled(unseen_tiles(position), rng):
        kind = draw(game, tile)
        evaluate_turns(evaluator, game, kind)
        turns = all_turns[: evaluator.turn_count].copy()
        if len(turns):
            describe(description, game, evaluator.buffer, kind)
            draws.append((rows[: description.row_count].copy(), turns))
            best = turns[turns["lead"].argmax()]
            play(game, int(best["site"]), int(best["face"]), int(best["action"]))
    return _lesson(draws)


def _lesson(draws: list[tuple[Array, Array]]) -> Lesson:
    rows = np.concatenate([rows for rows, _ in draws])
    is_first = rows["net"] == FILLED
    placement_of_row = is_first.cumsum() - 1
    row_of_turn, actions = np.nonzero((rows["actions"] | is_first << SKIP)[:, None] >> _ACTIONS & 1)
    draw_of_row = np.repeat(np.arange(len(draws)), [len(rows) for rows, _ in draws])
    evaluated = {
        (number, 4 * site + face % 4, action): lead - best
        for number, (_, turns) in enumerate(draws)
        for best in [turns["lead"].max()]
        for site, face, action, lead in turns.tolist()
    }
    keys = np.array([draw_of_row[row_of_turn], rows["placement"][row_of_turn], actions]).T.tolist()
    order = np.argsort(rows["net"], kind="stable")
    outputs = np.argsort(order)[row_of_turn] * len(OUTPUTS) + FIRST_FIGURE - TILE
    inputs = np.column_stack([rows["terms"], np.ones(len(rows), np.float32)])
    return Lesson(
        inputs=[inputs[rows["net"] == net] for net in range(len(NETS))],
        placement_of_row=placement_of_row[order],
        placement_of_turn=placement_of_row[row_of_turn],
        output_of_turn=np.where(
            actions == SKIP, len(rows) * len(OUTPUTS), outputs + actions // MOST_PIECES
        ),
        first_turns=np.flatnonzero(np.diff(draw_of_row[row_of_turn], prepend=-1)),
        leads=np.array([evaluated.get((*key,), _ILLEGAL) for key in keys], np.float32),
    )


class Imitator:
    """Adam, on nets that see each term with a mean of 0 and a spread of 1 in a sample of games."""

    def __init__(self, sample: list[Lesson], rng: np.random.Generator) -> None:
        self._standardisers = np.zeros((len(NETS), BIAS + 1, BIAS + 1), np.float32)
        for net, standardiser in enumerate(self._standardisers):
            terms = np.concatenate([lesson.inputs[net][:, :BIAS] for lesson in sample])
            is_used = np.arange(BIAS) < len([*NETS.values()][net])
            gains = is_used / (terms.std(axis=0) + 0.1)
            standardiser[:] = np.diag([*gains, 1])
            standardiser[BIAS, :BIAS] = -terms.mean(axis=0) * gains
        self._weights = rng.normal(scale=0.15, size=SHAPE).astype(np.float32)
        self._weights[:, TILE:] = 0
        self._optimizer = Adam(self._weights, square_rate=0.01, dtype=np.float32)

    @property
    def weights(self) -> Array:
        """For the terms as the kernels write them."""
        weights = self._weights.copy()
        weights[:, :TILE] = self._standardisers @ weights[:, :TILE]
        return weights

    def learn(self, lesson: Lesson, rate: float) -> float:
        """Takes one step. Gives the points a draw that the likeliest turn lost before it."""
        weights = self.weights
        scores, hidden = scores_of(lesson, weights)
        errors = _softmax(scores, lesson.first_turns) - _softmax(lesson.leads, lesson.first_turns)

        cells = len(lesson.placement_of_row) * len(OUTPUTS)
        by_output = np.bincount(lesson.output_of_turn, errors, cells + 1)[:cells]
        by_output = by_output.reshape(-1, len(OUTPUTS)).astype(np.float32)
        by_output[:, 0] = np.bincount(lesson.placement_of_turn, errors)[lesson.placement_of_row]
        by_net = np.split(by_output, np.cumsum([len(units) for units in hidden[:-1]]))
        gradient = np.zeros_like(weights)
        for net, (units, by_output) in enumerate(zip(hidden, by_net, strict=True)):
            gradient[net, TILE:] = by_output.T @ units
            by_unit = (by_output @ weights[net, TILE:]) * (units > 0)
            gradient[net, :TILE] = self._standardisers[net].T @ (lesson.inputs[net].T @ by_unit)
        self._optimizer.step(gradient, rate)
        likeliest = scores == _spread(np.maximum, scores, lesson.first_turns)
        return -float(lesson.leads[likeliest & (lesson.leads > _ILLEGAL)].mean())


def scores_of(lesson: Lesson, weights: Array) -> tuple[Array, list[Array]]:
    """Of each turn, as `score_turns` has them; and each net's hidden layer."""
    hidden = [np.maximum(rows @ weights[net, :TILE], 0) for net, rows in enumerate(lesson.inputs)]
    outputs = np.concatenate([units @ weights[net, TILE:].T for net, units in enumerate(hidden)])
    scores = np.bincount(lesson.placement_of_row, outputs[:, 0])[lesson.placement_of_turn]
    return scores + np.append(outputs, 0)[lesson.output_of_turn], hidden


def _softmax(points: Array, firsts: Array) -> Array:
    odds = np.exp((points - _spread(np.maximum, points, firsts)) / TEMPERATURE)
    shares: Array = odds / _spread(np.add, odds, firsts)
    return shares


def _spread(reduction: np.ufunc, values: Array, firsts: Array) -> Array:
    """Reduces the values of each draw, and repeats the result for each of its turns."""
    return np.repeat(reduction.reduceat(values, firsts), np.diff(firsts, append=len(values)))
