"""A Parade bot that takes as few points as it can. See docs/bots/writing-a-bot.md."""

from meeplehall.client import run_bot
from meeplehall.games.parade import PlayCard, leavers


def choose(view, moves):
    def cost(move):
        if isinstance(move, PlayCard):
            return sum(card.value for card in leavers(view.parade, move.card))
        return -sum(card.value for card in move.cards)  # Discard the highest two.

    return min(moves, key=cost)


if __name__ == "__main__":
    run_bot(parade=choose)
