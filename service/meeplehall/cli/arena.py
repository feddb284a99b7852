"""`meeplehall arena`: bots against bots, offline."""

from pathlib import Path

import click
import msgspec

from meeplehall.cli.console import table_console
from meeplehall.games import carcassonne, parade
from meeplehall.games.catalog import Options, rules_for

_INTERRUPTED = 130


@click.command(short_help="Play bots against each other, offline.")
@click.argument(
    "game", type=click.Choice(["parade", "carcassonne"], case_sensitive=False), metavar="GAME"
)
@click.argument("entrants", nargs=-1, required=True)
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=400,
    show_default=True,
    help="How many games, rounded up so that each deal is played from every seat.",
)
@click.option("--seed", default=0, show_default=True, help="Fixes the deals and the bots' luck.")
@click.option(
    "--jobs", type=click.IntRange(min=1), help="How many processes play.  [default: one a core]"
)
@click.option("--farmers", is_flag=True, help="Carcassonne with farmers.")
@click.option("--river", is_flag=True, help="Carcassonne with the river.")
@click.option("--abbots", is_flag=True, help="Carcassonne with abbots.")
@click.option(
    "--inns-and-cathedrals",
    is_flag=True,
    help="Carcassonne with that expansion, and up to six entrants.",
)
@click.option("--traders-and-builders", is_flag=True, help="Carcassonne with that expansion.")
@click.option(
    "--records",
    type=click.Path(file_okay=False, path_type=Path),
    help="A new or empty folder, in which to save each game for `meeplehall replay`.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the table.")
def arena(
    game: str,
    entrants: tuple[str, ...],
    games: int,
    seed: int,
    jobs: int | None,
    records: Path | None,
    as_json: bool,
    **variant: bool,
) -> None:
    """Play ENTRANTS, one a seat, against each other at GAME: parade or carcassonne.

    \b
    An entrant is one of:
      random, easy, medium, hard   a built-in level, with 500 ms to think
      hard:50                      the same with 50 ms
      hard:20batches               the same with a fixed effort, to repeat a run
      skill1 to skill10            a built-in skill; skill10 takes a time as hard does
      greedy                       whatever scores best right now
      my_bot.py:choose             your function choose(view, moves) -> move
      my_package.bot:choose        the same in a module

    \b
    Examples:
      meeplehall arena parade hard:50 greedy greedy greedy
      meeplehall arena carcassonne my_bot.py:choose medium --farmers

    Ctrl-C prints the result so far.
    """
    options = _options(game, variant)
    _check_seats(options, len(entrants))

    # Imported here, as they bring in Numba.
    from meeplehall_workers.arena.entrants import parse_entrant
    from meeplehall_workers.arena.errors import ArenaError, BadEntrant
    from meeplehall_workers.arena.match import Match
    from meeplehall_workers.arena.results import as_table
    from meeplehall_workers.arena.running import run

    try:
        match = Match(options, tuple(map(parse_entrant, entrants)), seed, records)
        results = run(match, games, jobs)
    except BadEntrant as error:
        raise click.UsageError(str(error)) from None
    except ArenaError as error:
        raise click.ClickException(str(error)) from None

    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(results)))
    else:
        table_console().print(as_table(results))
    if results.interrupted:
        raise SystemExit(_INTERRUPTED)


def _options(game: str, variant: dict[str, bool]) -> Options:
    if game == "carcassonne":
        return carcassonne.Options(carcassonne.Variant(**variant))
    for rule, is_on in variant.items():
        if is_on:
            flag = rule.replace("_", "-")
            raise click.UsageError(f"--{flag} is a rule of Carcassonne, not of Parade.")
    return parade.Options()


def _check_seats(options: Options, entrants: int) -> None:
    rules = rules_for(options)
    if entrants not in (seats := rules.seats_for(options)):
        raise click.UsageError(
            f"{rules.name} takes {seats[0]} to {seats[-1]} entrants, not {entrants}."
        )
