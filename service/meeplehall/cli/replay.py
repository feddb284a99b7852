"""`meeplehall replay`"""

import json
from typing import IO, TYPE_CHECKING

import click

if TYPE_CHECKING:
    from meeplehall.tables.records import Record
    from meeplehall.tables.results import Result


@click.command()
@click.argument("file", type=click.File("rb"))
def replay(file: IO[bytes]) -> None:
    """Check a game's record offline, and print its score sheet. FILE may be - for stdin."""
    from meeplehall.games.catalog import rules_for
    from meeplehall.refusals import Refusal
    from meeplehall.tables.records import check_record

    record = _read(file.read())
    try:
        result = check_record(record)
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from refusal
    rules = rules_for(record.rules)
    _print_sheet(record, result)
    click.echo(f"{rules.name}: all {len(record.moves)} moves are legal, and the scores are right.")
    if rules.is_preset(record.rules):
        click.echo("The host preset the order, so the commitment covers only a lot for first seat.")
    click.echo(f"The secret matches the commitment {record.commitment}.")


def _read(saved: bytes) -> "Record":
    import msgspec

    from meeplehall.tables.records import Record

    try:
        # From bytes, json tells UTF-8, -16 and -32 apart, with or without a byte-order mark.
        return msgspec.convert(json.loads(saved), Record)
    except UnicodeError as error:
        problem = "The file is not in UTF-8 or UTF-16. Save it as one of them."
        raise click.ClickException(problem) from error
    except msgspec.ValidationError as error:
        raise click.ClickException(f"This is no game record: {_shown(str(error))}") from error
    except (ValueError, RecursionError) as error:
        raise click.ClickException(f"The file is not JSON: {error}") from error


def _print_sheet(record: "Record", result: "Result") -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    outcome, sheet = result.outcome, Table("")
    for player in record.players:
        sheet.add_column(Text(_shown(player.name)), justify="right", overflow="fold")
    for lines in zip(*outcome.sheet, strict=True):
        sheet.add_row(lines[0].label.capitalize(), *(str(line.points) for line in lines))
    sheet.add_section()
    sheet.add_row("Total", *map(str, outcome.scores))
    sheet.add_row("Rank", *map(str, outcome.ranks))
    Console().print(sheet)
    for departure in record.departures:
        click.echo(f"Seat {departure.seat} left by {departure.reason.lower()}.")


def _shown(text: str) -> str:
    """A record can come from anyone, and must not steer the terminal."""
    return "".join(c if c.isprintable() or c == "\u200d" else ascii(c)[1:-1] for c in text)
