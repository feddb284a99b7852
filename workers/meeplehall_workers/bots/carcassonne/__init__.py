"""The Carcassonne bots."""

from collections.abc import Iterator
from random import Random

from meeplehall.games.carcassonne import Move, Position, State, score
from meeplehall.games.carcassonne.moves import legal_moves, make_move
from meeplehall.games.plans import BotLevel, Plan
from meeplehall_workers.bots.protocol import Bots, Budget


def _turns(view: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
    for move in legal_moves(view):
        after = make_move(view, view.mover, move).state
        if after.phase is None:
            yield (move,), after
        else:
            yield from (((move, *rest), end) for rest, end in _turns(after))


def _lead(position: Position, seat: int) -> float:
    scores = list(score(State(position, ())).scores)
    return float(scores.pop(seat) - max(scores))


def rank(view: Position, level: BotLevel, budget: Budget, rng: Random) -> list[Plan[Move]]:
    plans = [Plan(moves, _lead(after, view.mover)) for moves, after in _turns(view)]
    rng.shuffle(plans)
    kept = int(level is BotLevel.RANDOM)
    return plans[:kept] + sorted(plans[kept:], key=lambda plan: -plan.expected_lead)


def appraise(
    view: Position, moves: tuple[Move, ...], budget: Budget, rng: Random
) -> tuple[Plan[Move], float]:
    best, after = rank(view, BotLevel.HARD, budget, rng)[0], view
    for move in moves:
        after = make_move(after, view.mover, move).state
    return best, max(0.0, best.expected_lead - _lead(after, view.mover))


def greedy(view: Position, rng: Random) -> tuple[Move, ...]:
    return rank(view, BotLevel.MEDIUM, Budget(), rng)[0].moves


BOTS: Bots[Position, Move] = Bots(rank=rank, appraise=appraise, greedy=greedy, warm_up=lambda: None)
