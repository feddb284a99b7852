"""An operation as clients send it, on any transport."""

from typing import Any

import msgspec
from graphql import GraphQLError

from meeplehall.refusals import ErrorCode


class Operation(msgspec.Struct, rename="camel"):
    query: str | None = None
    """Left out by a client that sends the hash of a persisted query in its place."""
    operation_name: str | None = None
    variables: dict[str, Any] | None = None
    extensions: dict[str, Any] | None = None

    def __post_init__(self) -> None:
        self.operation_name = self.operation_name or None


class Rejection(GraphQLError):
    """Why an operation never reached the schema."""

    def __init__(self, message: str, code: str = ErrorCode.INVALID_INPUT) -> None:
        super().__init__(message, extensions={"code": str(code)})
