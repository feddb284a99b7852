"""A Carcassonne bot that plays for the points in sight. See docs/bots/writing-a-bot.md."""

from meeplehall.client import Policy, run_bot
from meeplehall.games.carcassonne import RULES, State


def choose(position, moves):
    def lead(move):  # If the game ended after this move.
        after = RULES.play(State(position, pile=()), position.mover, move).state
        return RULES.lead(RULES.score(after).scores, position.mover)

    return max(moves, key=lead)


if __name__ == "__main__":
    run_bot(carcassonne=choose, policy=Policy(presets=True, expansions=True))
