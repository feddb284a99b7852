"""The example operations in schema/, by name. Tests send these, and so prove them."""

from pathlib import Path

from graphql import build_schema, parse, print_ast, separate_operations

ROOT = Path(__file__).resolve().parents[2]
SDL = (ROOT / "schema" / "schema.graphql").read_text()
SCHEMA = build_schema(SDL)

_FILES = sorted((ROOT / "schema" / "operations").glob("*.graphql"))
_DOCUMENT = parse("\n".join(path.read_text() for path in _FILES))

OPERATIONS = {name: print_ast(part) for name, part in separate_operations(_DOCUMENT).items()}


def text_of(operation):
    """The example of that name, or else the text itself."""
    return OPERATIONS.get(operation, operation)
