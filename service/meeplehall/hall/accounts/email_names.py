"""Names are public, so no email address is taken from a provider, or by `rename`.

One that a person types for a guest, a bot or a login is that person's own choice, and stays.
"""

import unicodedata

import regex

from meeplehall.hall.texts import LONGEST_NAME, without_invisible
from meeplehall.refusals import Reason, invalid
from meeplehall.store.accounts.accounts import Account

PLACEHOLDER = "Player"
"""For a player who has no name that may be shown."""

_ADDRESS = regex.compile(r"[^\s@]@[^\s@]+[.\u3002]\p{Letter}[\p{Letter}\p{Mark}]")
_CUT_ADDRESS = regex.compile(r"[^\s@]@[^\s@]*$")
"""The first release cut a provider's name to the longest that is allowed."""


def looks_like_email(name: str) -> bool:
    if "@" not in (text := unicodedata.normalize("NFKC", name)):
        return False
    text = without_invisible(text)
    return bool(_ADDRESS.search(text) or (len(name) >= LONGEST_NAME and _CUT_ADDRESS.search(text)))


def check_is_no_email(name: str) -> None:
    if looks_like_email(name):
        message = "Everyone can see a name, so it may not look like an email address."
        raise invalid(message, Reason.NAME_LIKE_EMAIL)


def has_email_from_provider(account: Account) -> bool:
    """An earlier release stored these. They are hidden until the scan of names replaces them."""
    return account.has_only_providers and looks_like_email(account.name)
