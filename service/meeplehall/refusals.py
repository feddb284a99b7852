"""How any layer says no."""

from datetime import datetime
from enum import StrEnum


class ErrorCode(StrEnum):
    UNAUTHENTICATED = "UNAUTHENTICATED"
    FORBIDDEN = "FORBIDDEN"
    NOT_FOUND = "NOT_FOUND"
    INVALID_INPUT = "INVALID_INPUT"
    GAME_FULL = "GAME_FULL"
    WRONG_PHASE = "WRONG_PHASE"
    NOT_YOUR_TURN = "NOT_YOUR_TURN"
    ILLEGAL_MOVE = "ILLEGAL_MOVE"
    STALE_VERSION = "STALE_VERSION"
    RESYNC = "RESYNC"
    RATE_LIMITED = "RATE_LIMITED"
    UNAVAILABLE = "UNAVAILABLE"


class Reason(StrEnum):
    """The causes that a client may want to put in its own words, and that no code tells apart."""

    NAME_TAKEN = "NAME_TAKEN"
    NAME_RESERVED = "NAME_RESERVED"
    NAME_LIKE_EMAIL = "NAME_LIKE_EMAIL"
    BANNED_WORD = "BANNED_WORD"
    BLOCKED = "BLOCKED"
    BANNED = "BANNED"
    MUTED = "MUTED"


class Refusal(Exception):
    """A request that was turned down. Its message is shown to the caller, so it holds no secret."""

    def __init__(
        self,
        code: ErrorCode,
        message: str,
        retry_after: int | None = None,
        *,
        reason: Reason | None = None,
        until: datetime | None = None,
    ) -> None:
        super().__init__(code, message)
        self.retry_after = retry_after
        """In seconds, where waiting is known to help."""
        self.reason = reason
        self.until = until
        """When a ban or a mute ends."""
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def invalid(message: str, reason: Reason | None = None) -> Refusal:
    """For input that is right in no game."""
    return Refusal(ErrorCode.INVALID_INPUT, message, reason=reason)


def illegal(message: str) -> Refusal:
    """For a well-formed move that the rules forbid here."""
    return Refusal(ErrorCode.ILLEGAL_MOVE, message)
