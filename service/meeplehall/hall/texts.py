"""Users' own words, in any script, made fit to store and to show."""

import unicodedata

from meeplehall.refusals import invalid

LONGEST_NAME = 40

_CONTROLS = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_FILLERS = "\u115f\u1160\u3164\uffa0\u2800"  # Letters and a symbol that show as nothing.


def tidy(text: str, what: str = "name", longest: int = LONGEST_NAME) -> str:
    text = unicodedata.normalize("NFC", text).strip()
    if len(text) > longest:
        raise invalid(f"A {what} has {longest} characters at most, not {len(text)}.")
    for character in text:
        if (
            unicodedata.category(character) in _CONTROLS
            or unicodedata.bidirectional(character) in _DIRECTION_OVERRIDES
        ):
            raise invalid(f"A {what} may not hold the control character U+{ord(character):04X}.")
    if not folded(text):
        raise invalid(f"A {what} needs at least one visible character.")
    return text


def folded(name: str) -> str:
    """One form for names that differ only in case, width, spacing or invisible characters."""
    visible = "".join(c for c in name if unicodedata.category(c) != "Cf" and c not in _FILLERS)
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
