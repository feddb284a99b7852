"""Playing much as the evaluation would, by evaluating only the turns that the policy likes best."""

from meeplehall_workers.bots.carcassonne.evaluation.evaluator import Evaluator, evaluate
from meeplehall_workers.bots.carcassonne.evaluation.features import compute_chances
from meeplehall_workers.bots.carcassonne.policy.extraction import describe
from meeplehall_workers.bots.carcassonne.policy.nets import Guess, Policy, score_turns
from meeplehall_workers.bots.carcassonne.rules.figures import SKIP, finish_turn, legal_actions
from meeplehall_workers.bots.carcassonne.rules.game import Game, copy_game
from meeplehall_workers.bots.carcassonne.rules.laying import lay
from meeplehall_workers.bots.compiling import inlined

MOST_EVALUATED = 4
MARGIN = 1.3
"""No turn is evaluated that scores this much less than the likeliest."""
_STRUCK_OFF = -1e9


@inlined
def evaluate_likely_turns(evaluator: Evaluator, policy: Policy, game: Game, kind: int) -> None:
    """Like `evaluate_turns`, for a few guesses. On the last tile it takes all, as that is quick."""
    compute_chances(game, evaluator.buffer)
    describe(policy.description, game, evaluator.buffer, kind)
    score_turns(policy)
    evaluator.turn_count = 0
    least = _STRUCK_OFF
    for index in range(policy.guess_count):
        guess = policy.guesses[index]
        if game.tiles_left:
            guess = _likeliest(policy)
            if guess.score < least or index == MOST_EVALUATED:
                break
            least = max(least, guess.score - MARGIN)
            guess.score = _STRUCK_OFF
        _evaluate_guess(evaluator, game, kind, guess)


@inlined
def _evaluate_guess(evaluator: Evaluator, game: Game, kind: int, guess: Guess) -> None:
    """Adds it to `turns`, as a skip if its action is not legal after all."""
    turn, after = evaluator.turns[evaluator.turn_count], evaluator.finished
    evaluator.turn_count += 1
    turn.site, turn.face = guess.placement >> 2, 4 * kind + (guess.placement & 3)
    copy_game(after, game)
    lay(after, turn.site, turn.face)
    turn.action = guess.action if legal_actions(after) >> guess.action & 1 else SKIP
    finish_turn(after, turn.action)
    turn.lead = evaluate(evaluator, after, game.mover)


@inlined
def _likeliest(policy: Policy) -> Guess:
    best, highest = 0, policy.guesses[0].score
    for index in range(policy.guess_count):
        if policy.guesses[index].score > highest:
            best, highest = index, policy.guesses[index].score
    return policy.guesses[best]
