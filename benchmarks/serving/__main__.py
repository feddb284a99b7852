"""Measures the service. docs/contributors/benchmarks.md has the method."""

import resource
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
import uvloop

from benchmarks.serving.archive import many_archived
from benchmarks.serving.carcassonne import late_against_early
from benchmarks.serving.chart import chart_of
from benchmarks.serving.costliest import NAMES, costliest
from benchmarks.serving.crowd import crowd
from benchmarks.serving.footprint import footprint
from benchmarks.serving.lobby import watchers
from benchmarks.serving.measuring import Ratio, Report
from benchmarks.serving.news import news
from benchmarks.serving.parade import LOADS, compare
from benchmarks.serving.scripts import SEATS
from benchmarks.serving.soak import soak
from benchmarks.serving.stored import many_against_few
from benchmarks.serving.webhooks import webhooks


def _parts(
    scale: float,
    rounds: int,
    fields: tuple[str, ...] = (),
    timeout: float = 0,
    postgresql: bool = False,
) -> dict[str, Callable[[], Report]]:
    tables, subscribers = max(1, round(50 * scale)), max(100, round(100 * scale) * 100)
    return {
        **{name: partial(compare, load, tables, rounds) for name, load in LOADS.items()},
        "carcassonne": partial(late_against_early, tables, rounds),
        "crowd": partial(crowd, subscribers, SEATS),
        "audiences": partial(crowd, subscribers, 100),
        "scattered": partial(crowd, subscribers, SEATS, processes=SEATS),
        "stored": partial(many_against_few, round(100_000 * scale), tables, rounds),
        "archive": partial(many_archived, round(1_000_000 * scale), rounds, postgresql),
        "soak": partial(soak, round(20_000 * scale), tables),
        "footprint": partial(footprint, tables),
        "lobby": partial(watchers, rounds),
        "news": partial(news, round(10_000 * scale)),
        "webhooks": partial(webhooks, round(3000 * scale)),
        "costliest": partial(costliest, scale, fields, timeout),
    }


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(_parts(1, 1))))
@click.option("--rounds", type=click.IntRange(1), default=7, show_default=True)
@click.option(
    "--scale",
    type=click.FloatRange(0.001, 1),
    default=1.0,
    help="A share of the tables, subscribers and games. The targets are for 1.",
)
@click.option(
    "--chart", type=click.Path(dir_okay=False, path_type=Path), help="Write an SVG chart here."
)
@click.option(
    "--field",
    "fields",
    multiple=True,
    type=click.Choice(NAMES),
    metavar="NAME",
    help="For costliest: only this top-level field, or `text`. May be repeated.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(1),
    default=10,
    show_default=True,
    help="For costliest: the seconds after which an operation is given up.",
)
@click.option("--postgresql", is_flag=True, help="For archive: in place of SQLite.")
def main(
    names: tuple[str, ...],
    rounds: int,
    scale: float,
    chart: Path | None,
    fields: tuple[str, ...],
    timeout: float,
    postgresql: bool,
) -> None:
    """Runs the parts that are named, or all, on servers of its own on loopback."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    parts, charted = _parts(scale, rounds, fields, timeout, postgresql), []

    async def run() -> None:
        for name in names or parts:
            async for line in parts[name]():
                click.echo(line)
                if isinstance(line, Ratio) and line.target:
                    charted.append(line)

    click.echo("A ratio is the median of the rounds, with the least and the most.")
    click.echo("Unless a line says otherwise, it is Meeplehall / boardgame.io.\n")
    uvloop.run(run())
    if chart:
        chart.write_text(chart_of(charted))


main()
