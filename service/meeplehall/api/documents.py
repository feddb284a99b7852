"""Parsing each operation once. Clients send the same few again and again."""

from collections.abc import Iterator
from functools import lru_cache

from graphql import DocumentNode, GraphQLError, parse
from strawberry.extensions import SchemaExtension
from strawberry.types.graphql import OperationType
from strawberry.utils.operation import get_operation_type

MOST_TOKENS = 10_000


class ParseOnce(SchemaExtension):
    """Strawberry's ParserCache raises a syntax error where a websocket's client never hears it."""

    def on_parse(self) -> Iterator[None]:
        context = self.execution_context
        context.parse_options["max_tokens"] = MOST_TOKENS
        if isinstance(context.query, str):
            context.graphql_document = _parsed(context.query)
        yield


def type_of_operation(query: str, name: str | None) -> OperationType | None:
    """That of the one that Strawberry will run. None if it will report a fault instead."""
    document = _parsed(query)
    try:
        return get_operation_type(document, name) if document else None
    except RuntimeError:
        return None


@lru_cache(256)
def _parsed(query: str) -> DocumentNode | None:
    """None for a faulty one, which Strawberry then parses itself, and reports."""
    try:
        return parse(query, max_tokens=MOST_TOKENS)
    except (GraphQLError, RecursionError):
        return None
