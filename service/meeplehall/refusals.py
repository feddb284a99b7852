"""How any layer says no."""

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


class Refusal(Exception):
    """A request that was turned down. Its message is shown to the caller, so it holds no secret."""

    def __init__(self, code: ErrorCode, message: str, retry_after: int | None = None) -> None:
        super().__init__(code, message)
        self.retry_after = retry_after
        """In seconds, where waiting is known to help."""
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def invalid(message: str) -> Refusal:
    """For input that is right in no game."""
    return Refusal(ErrorCode.INVALID_INPUT, message)


def illegal(message: str) -> Refusal:
    """For a well-formed move that the rules forbid here."""
    return Refusal(ErrorCode.ILLEGAL_MOVE, message)
