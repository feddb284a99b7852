"""A Parade bot that looks for rated games by itself. See docs/bots/writing-a-bot.md."""

from parade_bot import choose

from meeplehall.client import BotLevel, Challenge, Queue, run_bot
from meeplehall.games import parade

SEEK = [
    Challenge(parade.Options()),
    Queue(parade.Options(), bots_after_seconds=5, bot_level=BotLevel.EASY),
]

if __name__ == "__main__":
    run_bot(parade=choose, seek=SEEK, at_once=4)
