"""Refusals as clients get them: in a payload, or as a top-level error with a code."""

import logging
import secrets
from datetime import datetime

from graphql import GraphQLError
from strawberry.exceptions import MissingQueryError
from strawberry.schema.exceptions import CannotGetOperationTypeError, InvalidOperationTypeError

from meeplehall.api.decorators import about, enum, output
from meeplehall.api.metrics import REFUSALS
from meeplehall.refusals import ErrorCode, Reason, Refusal

FAULT = "INTERNAL"
"""The code of a fault in the server. It is no ErrorCode, as no client should expect it."""

_BAD_REQUESTS = (CannotGetOperationTypeError, InvalidOperationTypeError, MissingQueryError)

logger = logging.getLogger(__name__)

enum(
    ErrorCode,
    "ErrorCode",
    "Why a request was refused.",
    UNAUTHENTICATED="A token is missing, unknown, revoked or expired.",
    FORBIDDEN="The caller can see this, but may not do that.",
    NOT_FOUND="It does not exist, or is private to others.",
    INVALID_INPUT="The request would be wrong at any time.",
    GAME_FULL="The table has no free seat.",
    WRONG_PHASE="The game is not at a stage where this can be done.",
    NOT_YOUR_TURN="The caller owes no move.",
    ILLEGAL_MOVE="The rules forbid this move here.",
    STALE_VERSION="The game started, or a move was made or taken back, after expectedVersion.",
    RESYNC="The client's history is not the server's: subscribe again without afterVersion.",
    RATE_LIMITED="A quota or a queue is full.",
    UNAVAILABLE="Worth retrying with the same requestId. "
    "This alone leaves open whether the change was stored.",
)

enum(
    Reason,
    "RefusalReason",
    "A cause that a refusal's code leaves open. More will come.",
    NAME_TAKEN="Another account has this name, or one that looks like it.",
    NAME_RESERVED="The name looks like a built-in bot's, or like a deleted account's.",
    NAME_LIKE_EMAIL="The name looks like an email address.",
    BANNED_WORD="The text holds a word that the operator does not allow.",
    BLOCKED="One player has blocked another.",
    BANNED="The caller is banned. A guest should keep its token, which works again afterwards.",
    MUTED="The caller may not chat.",
)


@output
class UserError:
    """A refusal that a client should expect and handle. Nothing was changed."""

    code: ErrorCode = about("The kind of refusal, for programs.")
    message: str = about("Says what was wrong and what would be right.")
    retry_after_seconds: int | None = about(
        "With RATE_LIMITED, how long to wait, if that is known."
    )
    reason: Reason | None = about("For a client that has its own words. Null for other causes.")
    until: datetime | None = about("When a ban or a mute ends. Null if it has no end.")

    @classmethod
    def of(cls, refusal: Refusal) -> "UserError":
        REFUSALS.labels(refusal.code).inc()
        return cls(
            code=refusal.code,
            message=refusal.message,
            retry_after_seconds=refusal.retry_after,
            reason=refusal.reason,
            until=refusal.until,
        )


def with_code(error: GraphQLError) -> GraphQLError:
    """The error with a code. Of a fault, a client learns only the id that it is logged under."""
    if "code" in (error.extensions or ()):
        return error
    cause = error.original_error
    extensions: dict[str, object] = {}
    if isinstance(cause, Refusal):
        code, message = cause.code.value, cause.message
        if cause.retry_after:
            extensions["retryAfterSeconds"] = cause.retry_after
        if cause.reason:
            extensions["reason"] = cause.reason.value
        if cause.until:
            extensions["until"] = cause.until.isoformat()
    elif _is_about_the_request(error):
        code, message = ErrorCode.INVALID_INPUT.value, error.message
    else:
        fault_id = secrets.token_hex(6)
        logger.error("Fault %s at %s", fault_id, error.path, exc_info=cause or error)
        code, message = FAULT, f"The server failed. Its log has the cause under {fault_id}."
    REFUSALS.labels(code).inc()
    coded = GraphQLError(message, path=error.path, extensions={"code": code, **extensions})
    coded.locations = error.locations  # Working them out again would read the whole text.
    return coded


def _is_about_the_request(error: GraphQLError) -> bool:
    cause = error.original_error
    if isinstance(cause, GraphQLError):
        return bool(cause.nodes) or error.path is None  # A bad argument, not a bad result.
    return cause is None or isinstance(cause, _BAD_REQUESTS)
