"""Those who sit at tables."""

from msgspec import Struct

from meeplehall.games.plans import SKILLS, BotLevel, level_near


class Player(Struct, frozen=True, omit_defaults=True):
    """A game holds no name, so an account can be renamed or deleted without touching its games."""

    id: str
    is_bot: bool = False
    level: BotLevel | None = None
    """Set for a built-in bot."""

    @property
    def skill(self) -> int | None:
        """Set for a built-in bot that plays by skill. Its id holds it, so it is not stored."""
        return _SKILL_BY_ID.get(self.id)


def built_in_bot(level: BotLevel, skill: int | None = None) -> Player:
    """A skill goes before the level."""
    if skill is not None:
        return _skill_bot(skill)
    return Player(f"bot_{level.lower()}", is_bot=True, level=level)


def _skill_bot(skill: int) -> Player:
    return Player(f"bot_skill_{skill}", is_bot=True, level=level_near(skill))


_SKILL_BY_ID = {_skill_bot(skill).id: skill for skill in SKILLS}
BUILT_IN_BOTS = {bot.id: bot for bot in (*map(built_in_bot, BotLevel), *map(_skill_bot, SKILLS))}
