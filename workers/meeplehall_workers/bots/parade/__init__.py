"""The Parade bots. docs/bots/parade-bot.md tells how they play."""

from meeplehall.games.parade import Move, View
from meeplehall_workers.bots.parade.levels import appraise, rank, warm_up
from meeplehall_workers.bots.parade.naive import greedy
from meeplehall_workers.bots.parade.skills import overlooking
from meeplehall_workers.bots.protocol import Bots

BOTS: Bots[View, Move] = Bots(
    rank=rank,
    appraise=appraise,
    greedy=lambda view, rng: (greedy(view, rng),),
    overlooking=overlooking,
    warm_up=warm_up,
)
