"""The Parade bots."""

from random import Random

from meeplehall.games.parade import RULES, DiscardCards, Move, PlayCard, View, leavers
from meeplehall.games.parade.cards import Color, without
from meeplehall.games.parade.scoring import color_score
from meeplehall.games.plans import BotLevel, Plan
from meeplehall_workers.bots.protocol import Bots, Budget


def _points(view: View, move: Move) -> int:
    assert view.seat is not None
    match move:
        case PlayCard(card):
            return sum(taken.value for taken in leavers(view.parade, card))
        case DiscardCards(cards):
            piles = list(view.collected)
            piles[view.seat] += without(view.hand, cards)
            return sum(color_score(piles, view.seat, color).points for color in Color)


def rank(view: View, level: BotLevel, budget: Budget, rng: Random) -> list[Plan[Move]]:
    plans = [Plan((move,), -float(_points(view, move))) for move in RULES.legal_moves(view)]
    rng.shuffle(plans)
    if level is not BotLevel.RANDOM:
        plans.sort(key=lambda plan: -plan.expected_lead)
    return plans


def appraise(
    view: View, moves: tuple[Move, ...], budget: Budget, rng: Random
) -> tuple[Plan[Move], float]:
    best = rank(view, BotLevel.HARD, budget, rng)[0]
    return best, best.expected_lead + _points(view, moves[0])


def greedy(view: View, rng: Random) -> tuple[Move, ...]:
    return rank(view, BotLevel.EASY, Budget(), rng)[0].moves


BOTS: Bots[View, Move] = Bots(rank=rank, appraise=appraise, greedy=greedy, warm_up=lambda: None)
