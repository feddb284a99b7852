"""What a match showed, as data and as a table."""

from collections.abc import Sequence
from math import ceil
from statistics import fmean

from msgspec import Struct
from msgspec.structs import asdict
from rich import box
from rich.table import Table
from rich.text import Text

from meeplehall.games import carcassonne
from meeplehall.games.catalog import Options
from meeplehall_workers.arena.entrants import Entrant, Level
from meeplehall_workers.arena.intervals import Estimate, mean_of, rate_of
from meeplehall_workers.arena.match import Match, Showing


class Standing(Struct, frozen=True):
    name: str
    win_rate: Estimate
    margin: Estimate
    mean_move_ms: float
    p99_over_budget_ms: float | None
    """None for an entrant without a think time."""


class Results(Struct, frozen=True):
    game: str
    options: list[str]
    seed: int
    deals: int
    games: int
    interrupted: bool
    entrants: list[Standing]


def summarize(match: Match, deals: Sequence[Sequence[Showing]], interrupted: bool) -> Results:
    return Results(
        game=match.rules.name,
        options=_switched_on(match.options),
        seed=match.seed,
        deals=len(deals),
        games=len(deals) * len(match.entrants),
        interrupted=interrupted,
        entrants=[
            _standing(entrant, [deal[index] for deal in deals])
            for index, entrant in enumerate(match.entrants)
        ],
    )


def _switched_on(options: Options) -> list[str]:
    variant = asdict(options.variant) if isinstance(options, carcassonne.Options) else {}
    return [rule for rule, is_on in variant.items() if is_on]


def _standing(entrant: Entrant, showings: Sequence[Showing]) -> Standing:
    games = sum(len(showing.wins) for showing in showings)
    times = sorted(ms for showing in showings for ms in showing.move_ms)
    slow = times[ceil(0.99 * len(times)) - 1]
    think_ms = entrant.think_ms if isinstance(entrant, Level) else None
    return Standing(
        name=entrant.name,
        win_rate=rate_of([fmean(showing.wins) for showing in showings], games),
        margin=mean_of([fmean(showing.margins) for showing in showings]),
        mean_move_ms=fmean(times),
        p99_over_budget_ms=None if think_ms is None else max(0.0, slow - think_ms),
    )


def as_table(results: Results) -> Table:
    game = ", ".join([results.game, *results.options])
    deals = "1 deal" if results.deals == 1 else f"{results.deals:,} deals"
    note = " (interrupted)" if results.interrupted else ""
    table = Table(
        title=f"{game}: {results.games:,} games on {deals}, seed {results.seed}{note}",
        caption="With 95% intervals. Margin: points ahead of the best other seat.",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
        collapse_padding=True,
    )
    table.add_column("entrant", overflow="fold")
    for heading in ("wins, %", "margin", "ms a\nmove", "ms over\nbudget, p99"):
        table.add_column(heading, justify="right", overflow="fold")
    for standing in results.entrants:
        over = standing.p99_over_budget_ms
        table.add_row(
            Text(standing.name),
            _spelled(standing.win_rate, ".1f", scale=100),
            _spelled(standing.margin, "+.1f"),
            f"{standing.mean_move_ms:.2f}",
            "-" if over is None else f"{over:.1f}",
        )
    return table


def _spelled(estimate: Estimate, form: str, scale: int = 1) -> str:
    mean = format(estimate.mean * scale, form)
    if estimate.low is None or estimate.high is None:
        return mean
    return f"{mean} ({estimate.low * scale:{form}} to {estimate.high * scale:{form}})"
