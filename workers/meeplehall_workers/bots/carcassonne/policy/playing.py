"""Playing much as the evaluation would, by evaluating only the turns that the policy likes best."""

from meeplehall_workers.bots.carcassonne.evaluation.evaluator import Evaluator, evaluate
from meeplehall_workers.bots.carcassonne.evaluation.features import compute_chances
from meeplehall_workers.bots.carcassonne.policy.extraction import describe
from meeplehall_workers.bots.carcassonne.policy.nets import Guess, Policy, score_turns
from meeplehall_workers.bots.carcassonne.rules.figures import SKIP, finish_turn, legal_actions
from meeplehall_workers.bots.carcassonne.rules.game import Game, copy_game
from meeplehall_workers.bots.carcassonne.rules.laying import lay
from meeplehall_workers.bots.compiling import inlined, kernel

MOST_EVALUATED = 4
MARGIN = 1.3
"""No turn is evaluated that scores this much less than the likeliest."""


@inlined
def play_tile(evaluator: Evaluator, policy: Policy, game: Game, kind: int) -> None:
    """Plays a turn, if the tile fits. With the last tile it tries every guess, as that is quick."""
    compute_chances(game, evaluator.buffer)
    describe(policy.description, game, evaluator.buffer, kind)
    score_turns(policy)
    count = _shortlist(policy) if game.tiles_left else policy.guess_count
    best, highest = 0, -1e9
    for index in range(count if count > 1 else 0):
        copy_game(evaluator.finished, game)
        _play_guess(evaluator.finished, kind, policy.guesses[index])
        lead = evaluate(evaluator, evaluator.finished, game.mover)
        if lead > highest:
            best, highest = index, lead
    if count:
        _play_guess(game, kind, policy.guesses[best])


@kernel
def _shortlist(policy: Policy) -> int:
    """Moves the `guesses` that are worth evaluating to the front, and counts them."""
    guesses, most = policy.guesses, min(policy.guess_count, MOST_EVALUATED)
    for place in range(most):
        best, highest = place, guesses[place].score
        for index in range(place, policy.guess_count):
            if guesses[index].score > highest:
                best, highest = index, guesses[index].score
        if place and highest < guesses[0].score - MARGIN:
            return place
        guesses[-1] = guesses[place]
        guesses[place] = guesses[best]
        guesses[best] = guesses[-1]
    return most


@kernel
def _play_guess(game: Game, kind: int, guess: Guess) -> None:
    """As a skip, if its action is not legal after all."""
    lay(game, guess.placement >> 2, 4 * kind + (guess.placement & 3))
    finish_turn(game, guess.action if legal_actions(game) >> guess.action & 1 else SKIP)
