"""The operator's list of words that names and chat may not hold.

docs/operators/banned-words.md has its format.
"""

import unicodedata
from collections.abc import Iterator

import regex

from meeplehall.hall.social.readings import lower_case, plain
from meeplehall.hall.social.word_search import GAP, Word, WordSearch
from meeplehall.refusals import Reason, invalid

_COMMENT = regex.compile(r"(?:^|\s)#.*")
_BETWEEN_ENTRIES = regex.compile(r"[,;\t\u3001\uff0c]")
_QUOTES = " \"'\u2018\u2019\u201c\u201d"
_GAPS = regex.compile(r"[\s_\p{Dash_Punctuation}]+")
_ENTRY = regex.compile(r"(!?) ?(\*(?!\*))?(.*?)((?<!\*)\*)?")
_HAS_NO_EDGES = regex.compile(
    r"[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Line_Break=Complex_Context}"
    r"\p{Extended_Pictographic}](?<!\p{Latin}|\p{Modifier_Symbol})"
)
"""Scripts that put no space between words, and emoji."""
_HAS_SUBSTANCE = regex.compile(r"[\p{Letter}\p{Number}\p{Symbol}]")


class BannedWords:
    def __init__(self, listing: str = "") -> None:
        """Raises ValueError, with the line, for a listing that cannot mean what it says."""
        entries = list(_entries(listing))
        banned = [word for word, is_exception in entries if not is_exception]
        self.count = len(banned)
        self._banned = WordSearch(banned)
        self._exceptions = WordSearch(word for word, is_exception in entries if is_exception)

    def found_in(self, text: str) -> str | None:
        """The first such word, much as the text spells it."""
        if not self.count:
            return None
        text = plain(text)
        allowed: list[tuple[int, int]] | None = None
        for start, end in self._banned.spans(text):
            allowed = list(self._exceptions.spans(text)) if allowed is None else allowed
            if not any(first <= start and end <= last for first, last in allowed):
                return text[start:end]
        return None

    def check(self, text: str, what: str = "name") -> str:
        """Returns the text, or refuses."""
        if found := self.found_in(text):
            message = f'A {what} may not hold "{found}" here. Use other words.'
            raise invalid(message, Reason.BANNED_WORD)
        return text


def _entries(listing: str) -> Iterator[tuple[Word, bool]]:
    """Each word, and whether it is an exception."""
    for number, line in enumerate(listing.splitlines(), 1):
        for cell in _BETWEEN_ENTRIES.split(_COMMENT.sub("", line)):
            for character in cell:
                if unicodedata.category(character) == "Cc":
                    raise ValueError(
                        f"Line {number} holds the control character U+{ord(character):04X}. "
                        "Save the file as plain text in UTF-8."
                    )
            if typed := _GAPS.sub(GAP, lower_case(plain(cell))).strip(_QUOTES):
                parts = _ENTRY.fullmatch(typed)
                assert parts is not None
                is_exception, star_before, letters, star_after = parts.groups()
                if not _HAS_SUBSTANCE.search(letters := letters.strip()):
                    raise ValueError(f'Line {number} has "{cell.strip()}", which is no word.')
                may_follow = star_before or _HAS_NO_EDGES.match(letters[0])
                may_precede = star_after or _HAS_NO_EDGES.match(letters[-1])
                yield Word(letters, bool(may_follow), bool(may_precede)), bool(is_exception)
