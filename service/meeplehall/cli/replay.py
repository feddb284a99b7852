"""`meeplehall replay`"""

import io
import re
import sys
from typing import IO, TYPE_CHECKING

import click

if TYPE_CHECKING:
    from meeplehall.tables.records import Record
    from meeplehall.tables.results import Result

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""With line separators, direction overrides and halves of surrogate pairs."""


@click.command()
@click.argument("file", type=click.File("rb"))
def replay(file: IO[bytes]) -> None:
    """Check a game's record offline, and print its score sheet. FILE may be - for stdin."""
    from meeplehall.games.catalog import rules_for
    from meeplehall.refusals import Refusal
    from meeplehall.tables.record_files import read_record
    from meeplehall.tables.records import check_record

    try:
        record = read_record(file.read())
        result = check_record(record)
    except Refusal as refusal:
        raise click.ClickException(_shown(refusal.message)) from refusal
    rules = rules_for(record.rules)
    if isinstance(sys.stdout, io.TextIOWrapper):  # Its encoding may lack a name's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    _print_sheet(record, result)
    click.echo(f"{rules.name}: all {len(record.moves)} moves are legal, and the scores are right.")
    if record.from_turn:
        click.echo(f"It started from turn {record.from_turn} of a record, so its deal was known.")
    elif rules.is_preset(record.rules):
        click.echo("The host preset the order, so the commitment covers only a lot for first seat.")
    click.echo(f"The secret matches the commitment {record.commitment}.")


def _print_sheet(record: "Record", result: "Result") -> None:
    from rich.table import Table
    from rich.text import Text

    from meeplehall.cli.console import table_console
    from meeplehall.tables.seat_names import seat_names

    outcome, sheet = result.outcome, Table()
    sheet.add_column(overflow="fold")
    for name in seat_names([player.name for player in record.players]):
        sheet.add_column(Text(_shown(name)), justify="right", overflow="fold")
    for lines in zip(*outcome.sheet, strict=True):
        sheet.add_row(lines[0].label.capitalize(), *(str(line.points) for line in lines))
    sheet.add_section()
    sheet.add_row("Total", *map(str, outcome.scores))
    sheet.add_row("Rank", *map(str, outcome.ranks))
    table_console().print(sheet)
    for seat, player in enumerate(record.players):
        if player.same_as_seat is not None:
            click.echo(f"Seat {seat} had the same player as seat {player.same_as_seat}.")
    for departure in record.departures:
        click.echo(f"Seat {departure.seat} left by {departure.reason.lower()}.")


def _shown(text: str) -> str:
    """A record can come from anyone, and must not steer the terminal."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)
