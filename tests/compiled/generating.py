"""Random operations, of which most are valid."""

import json
from itertools import count

from graphql import (
    ast_from_value,
    get_named_type,
    get_nullable_type,
    is_abstract_type,
    is_leaf_type,
    print_ast,
)

from tests.support.operations import SCHEMA

ODD_VALUES = [None, 7, -1, 2**31, 1.0, 1.5, True, "", "7", "PARADE", "\ud800", [], [None], {"x": 1}]
NESTED_ARGUMENTS = {"kind": ["PARADE", "CARCASSONNE"]}
LEFT_OUT = object()


class Generator:
    def __init__(self, rng):
        self.rng, self.numbers = rng, count()
        self.declared, self.variables, self.fragments = [], {}, []

    def operation(self, keyword, name, arguments):
        """`arguments` has the values that each may take. Returns the text and the variables."""
        root = getattr(SCHEMA, f"{keyword}_type")
        body = self.field(name, root.fields[name], arguments, depth=5)
        if self.chance(0.2):
            body = self.wrapped(root, body, may_skip=False)
        declared = f"({', '.join(self.declared)})" if self.declared else ""
        return f"{keyword} Made{declared} {{ {body} }} {' '.join(self.fragments)}", self.variables

    def chance(self, share):
        return self.rng.random() < share

    def field(self, name, field, arguments, depth, directive=""):
        alias = f"a{next(self.numbers)}: " if self.chance(0.2) or field.args else ""
        given = [
            f"{each}: {self.argument(field.args[each], value)}"
            for each, values in arguments.items()
            if each in field.args and (value := self.rng.choice(values)) is not LEFT_OUT
        ]
        passed = f"({', '.join(given)})" if given else ""
        kind = get_named_type(field.type)
        inner = "" if is_leaf_type(kind) else f"{{ {self.selections(kind, depth - 1)} }}"
        return f"{alias}{name}{passed} {directive} {inner}"

    def selections(self, kind, depth):
        fields = {
            name: field
            for name, field in kind.fields.items()
            if depth > 0 or is_leaf_type(get_named_type(field.type))
        }
        chosen = self.rng.choices(list(fields), k=self.rng.randint(1, 4)) if fields else []
        parts = [
            self.field(name, fields[name], NESTED_ARGUMENTS, depth, self.directive())
            for name in chosen
        ]
        if not parts or self.chance(0.3):
            parts.append(self.rng.choice(["__typename", "kindOf: __typename"]))
        if is_abstract_type(kind):
            kinds = SCHEMA.get_possible_types(kind)
            for each in self.rng.sample(kinds, min(len(kinds), 8)):
                parts.append(self.wrapped(each, self.selections(each, depth - 1), is_narrower=True))
        elif self.chance(0.2):
            parts.append(self.wrapped(kind, self.selections(kind, depth - 1)))
        self.rng.shuffle(parts)
        return " ".join(parts)

    def wrapped(self, kind, body, *, may_skip=True, is_narrower=False):
        directive = self.directive() if may_skip else ""
        if self.chance(0.4):
            self.fragments.append(f"fragment F{(n := next(self.numbers))} on {kind} {{ {body} }}")
            return f"...F{n} {directive}"
        condition = f"on {kind}" if is_narrower or self.chance(0.5) else ""
        return f"... {condition} {directive} {{ {body} }}"

    def directive(self):
        if not self.chance(0.15):
            return ""
        value = self.chance(0.5)
        condition = json.dumps(value) if self.chance(0.7) else self.variable("Boolean!", value)
        return f"@{self.rng.choice(['skip', 'include'])}(if: {condition})"

    def argument(self, argument, value):
        literal = print_ast(ast_from_value(value, argument.type))
        if self.chance(0.4):
            return literal
        if self.chance(0.2):
            return self.variable(f"{argument.type} = {literal}", LEFT_OUT)
        if argument.ast_node.default_value and self.chance(0.2):
            return self.variable(
                get_nullable_type(argument.type), self.rng.choice([LEFT_OUT, None])
            )
        return self.variable(argument.type, value)

    def variable(self, kind, value):
        name = f"v{next(self.numbers)}"
        self.declared.append(f"${name}: {kind}")
        if self.chance(0.04):
            value = self.rng.choice([LEFT_OUT, *ODD_VALUES])
        if value is not LEFT_OUT:
            self.variables[name] = value
        return f"${name}"
