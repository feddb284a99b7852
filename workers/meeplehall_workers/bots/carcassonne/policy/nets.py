"""The policy's nets, which score each turn from the rows of its placement.

A net has one hidden layer of rectified units. Its weights are rows of one number a unit: a row for
each term, the bias, and a row for each output. The first output adds to every turn with that
placement. The others add to the turn that puts one sort of figure on the piece.
"""

from typing import Annotated

from meeplehall_workers.bots.carcassonne.evaluation.evaluator import MOST_TURNS
from meeplehall_workers.bots.carcassonne.policy.description import ZERO, Description, PolicyRow
from meeplehall_workers.bots.carcassonne.policy.terms import NETS, TERMS
from meeplehall_workers.bots.carcassonne.rules.bits import lowest_bit
from meeplehall_workers.bots.carcassonne.rules.faces import MOST_PIECES
from meeplehall_workers.bots.carcassonne.rules.figures import SKIP
from meeplehall_workers.bots.compiling import inlined, kernel
from meeplehall_workers.bots.records import Array, Count, Index, Real

UNITS = 32
OUTPUTS = ("(tile)", "(meeple)", "(big meeple)", "(builder)", "(pig)", "(abbot)")
BIAS, TILE, FIRST_FIGURE = range(TERMS, TERMS + 3)
SHAPE = (len(NETS), TILE + len(OUTPUTS), UNITS)
"""[net, row, unit]"""


class Guess:
    """A turn. Two scores differ by about as many points as the evaluation's leads would."""

    placement: Index
    action: Index
    score: Real


class Policy:
    weights: Annotated[Array, "f4", *SHAPE]
    guess_count: Count
    guesses: Annotated[list[Guess], Guess, MOST_TURNS + 1]
    """The last is working space."""
    description: Annotated[Description, Description]


@kernel
def score_turns(policy: Policy) -> None:
    """Lists in `guesses` the turns of the `description`: for each placement a skip, then others."""
    description, count, skip, total = policy.description, 0, 0, ZERO
    for index in range(description.row_count):
        row = description.rows[index]
        if count == 0 or policy.guesses[skip].placement != row.placement:
            for each in range(skip, count):
                policy.guesses[each].score += total
            _note(policy.guesses[count], row.placement, SKIP, ZERO)
            count, skip, total = count + 1, count, ZERO
        actions = row.actions
        while True:
            action = lowest_bit(actions | 1 << SKIP)
            for_tile, for_figure = _outputs(policy, row, action)
            _note(policy.guesses[count], row.placement, action, for_figure)
            count += actions != 0
            actions &= actions - 1
            if not actions:
                break
        total += for_tile
    for each in range(skip, count):
        policy.guesses[each].score += total
    policy.guess_count = count


@kernel
def _note(guess: Guess, placement: int, action: int, score: float) -> None:
    guess.placement, guess.action, guess.score = placement, action, score


@inlined
def _outputs(policy: Policy, row: PolicyRow, action: int) -> tuple[float, float]:
    """For the tile, and for an action. The loop is vectorised only so long as it stores nothing."""
    net, figure = policy.weights[row.net], FIRST_FIGURE + action // MOST_PIECES
    for_tile = for_figure = ZERO
    for unit in range(UNITS):
        total = net[BIAS, unit]
        for term in range(TERMS):
            total += row.terms[term] * net[term, unit]
        for_tile += max(total, ZERO) * net[TILE, unit]
        for_figure += max(total, ZERO) * net[figure, unit]
    return for_tile, for_figure
