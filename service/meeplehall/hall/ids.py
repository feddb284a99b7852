"""Ids, tokens and invite codes. None can be guessed, and an id's prefix names its type."""

import re
import secrets

_INVITE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None that looks like another.
_INVITE_LENGTH = 10


def new_id(kind: str) -> str:
    return f"{kind}_{secrets.token_hex(12)}"


def is_id(kind: str, text: str) -> bool:
    """Only text that passes this is looked up, so a key never holds a caller's words."""
    return re.fullmatch(f"{kind}_[0-9a-f]{{24}}", text) is not None


def new_token() -> str:
    return f"mh_{secrets.token_urlsafe(32)}"


def new_invite_code() -> str:
    return "".join(secrets.choice(_INVITE_LETTERS) for _ in range(_INVITE_LENGTH))


def tidy_invite_code(typed: str) -> str:
    """Case, spaces and dashes do not matter, nor the long dashes that phones put in."""
    return re.sub(r"[\s\-\u2010-\u2015\u2212]", "", typed).upper()
