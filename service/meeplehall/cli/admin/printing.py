"""Answers in a terminal. Nothing that a player wrote can move the cursor or reorder a line."""

import json
from collections.abc import Iterator
from typing import Any

import click
import regex
from rich.console import Console
from rich.table import Table
from rich.text import Text

from meeplehall.cli.console import UNWRAPPED, table_console

_UNPRINTABLE = regex.compile(r"[\\\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]")
_TIME_FIELD = regex.compile(r"at|since|until|deadline|\w+(At|Since)")
_TIME = regex.compile(r"^([\d-]{10})T([\d:]{8})[\d.]*\+00:00$")


def printable(text: str) -> str:
    """Control and invisible characters become escapes, so a backslash is doubled."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def print_json(answer: object) -> None:
    """All ASCII, with escapes for the rest."""
    click.echo(json.dumps(answer, indent=2))


def print_tables(answer: Any) -> None:
    """A list of objects is a table. An object has a line for each field, and then its tables."""
    console = table_console()
    if not answer:
        console.print("Done." if answer == {} else "None.")
    elif _is_table(answer):
        _print_list(console, answer)
    elif isinstance(answer, dict):
        _print_object(console, answer)
    else:
        console.print(_cell(answer))


def _print_object(console: Console, answer: dict[str, Any]) -> None:
    while len(answer) == 1 and isinstance(only := next(iter(answer.values())), dict):
        answer = only
    fields = dict(_flattened(answer))
    lines = Table.grid(padding=(0, 2))
    lines.add_column(style="bold", no_wrap=True)
    lines.add_column(overflow="fold")
    for name, value in fields.items():
        if not _is_table(value):
            lines.add_row(Text(name), _cell(value))
    console.print(lines)
    for name, value in fields.items():
        if _is_table(value):
            console.print(Text(f"\n{name}", "bold"))
            _print_list(console, value)


def _print_list(console: Console, entries: list[dict[str, Any]]) -> None:
    """One entry after another if the table is too wide, since an id that wraps cannot be copied."""
    table, unwrapped = _table(entries), console.options.update_width(UNWRAPPED)
    if console.measure(table, options=unwrapped).maximum <= console.width:
        console.print(table)
        return
    for entry in entries:
        _print_object(console, entry)
        console.line()


def _table(entries: list[dict[str, Any]]) -> Table:
    rows = [dict(_flattened(entry)) for entry in entries]
    names = list(dict.fromkeys(name for row in rows for name in row))
    names = [name for name in names if not any(each.startswith(f"{name}.") for each in names)]
    table = Table(box=None, pad_edge=False)
    for name in names:
        table.add_column(Text(name))
    for row in rows:
        table.add_row(*(_cell(row.get(name)) for name in names))
    return table


def _is_table(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _flattened(fields: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        elif isinstance(value, str) and _TIME_FIELD.fullmatch(name):
            yield prefix + name, _TIME.sub(r"\1 \2Z", value)
        else:
            yield prefix + name, value


def _cell(value: object) -> Text:
    """A Text, since rich would read markup in a string."""
    return Text(_words(value))


def _words(value: object) -> str:
    match value:
        case None | []:
            return "-"
        case bool():
            return "yes" if value else "no"
        case list():
            return ", ".join(map(_words, value))
        case dict():
            return " ".join(map(_words, value.values()))
    return printable(str(value))
