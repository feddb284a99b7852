"""Those who sit at tables."""

import unicodedata

from msgspec import Struct

from meeplehall.games.plans import BotLevel
from meeplehall.refusals import invalid

LONGEST_NAME = 40

_CONTROLS = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Player(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    owner_id: str | None = None
    """Set for a bot account."""
    level: BotLevel | None = None
    """Set for a built-in bot."""

    @property
    def is_bot(self) -> bool:
        return self.owner_id is not None or self.level is not None


def built_in_bot(level: BotLevel) -> Player:
    return Player(f"bot_{level.lower()}", f"{level.capitalize()} bot", level=level)


def tidy_name(name: str) -> str:
    """The name as it is stored and shown. Any script will do."""
    name = unicodedata.normalize("NFC", name).strip()
    if len(name) > LONGEST_NAME:
        raise invalid(f"A name has {LONGEST_NAME} characters at most, not {len(name)}.")
    for character in name:
        if (
            unicodedata.category(character) in _CONTROLS
            or unicodedata.bidirectional(character) in _DIRECTION_OVERRIDES
        ):
            raise invalid(f"A name may not hold the control character U+{ord(character):04X}.")
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in name):
        raise invalid("A name needs at least one visible character.")
    return name
