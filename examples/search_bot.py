"""A bot for both games that tries each move in random games. docs/bots/lab.md says how it works."""

from itertools import islice

from meeplehall.client import run_bot
from meeplehall.lab import samples

PLAYOUTS = 2000


def choose(view, moves):
    totals = dict.fromkeys(moves, 0)
    for game in islice(samples(view), PLAYOUTS // len(moves) + 1):
        me = game.mover
        for move in moves:  # Each on the same hidden cards or tiles, so that luck cancels out.
            trial = game.copy()
            trial.play(move)
            trial.play_out()
            totals[move] += trial.lead(me)
    return max(moves, key=totals.get)


if __name__ == "__main__":
    run_bot(parade=choose, carcassonne=choose)
