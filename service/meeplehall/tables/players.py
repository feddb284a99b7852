"""Those who sit at tables."""

from msgspec import Struct

from meeplehall.games.plans import BotLevel


class Player(Struct, frozen=True, omit_defaults=True):
    """A game holds no name, so an account can be renamed or deleted without touching its games."""

    id: str
    is_bot: bool = False
    level: BotLevel | None = None
    """Set for a built-in bot."""


def built_in_bot(level: BotLevel) -> Player:
    return Player(f"bot_{level.lower()}", is_bot=True, level=level)


BUILT_IN_BOTS = {bot.id: bot for bot in map(built_in_bot, BotLevel)}
