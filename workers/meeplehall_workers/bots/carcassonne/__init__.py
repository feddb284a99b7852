"""The Carcassonne bots. docs/bots/carcassonne-bot.md tells how they play."""

from meeplehall.games.carcassonne import Move, Position
from meeplehall_workers.bots.carcassonne.levels import appraise, greedy, rank, warm_up
from meeplehall_workers.bots.carcassonne.skills import overlooking
from meeplehall_workers.bots.protocol import Bots

BOTS: Bots[Position, Move] = Bots(
    rank=rank, appraise=appraise, greedy=greedy, overlooking=overlooking, warm_up=warm_up
)
