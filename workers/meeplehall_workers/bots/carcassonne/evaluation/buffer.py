"""The buffer that holds the terms of a position, which are the input of the nets.

It has a row for each seat, and one for each *stake*: a seat's figures on one feature. Each row
is evaluated by the net for its sort, and adds to that seat's expected score.
"""

from typing import Annotated

from numba import literal_unroll

from meeplehall.games.carcassonne.state import MEEPLES
from meeplehall_workers.bots.carcassonne.evaluation.terms import TERMS, CommonTerms
from meeplehall_workers.bots.carcassonne.rules.faces import GOODS
from meeplehall_workers.bots.carcassonne.rules.game import (
    MOST_SEATS,
    MOST_TILES,
    PER_SORT,
    SORT_COUNT,
)
from meeplehall_workers.bots.compiling import kernel
from meeplehall_workers.bots.records import Array, Count, Index, Real

MOST_ROWS = MOST_SEATS * (MEEPLES + 3)
"""A seat has its own row, and one at most for each meeple, its big meeple and its abbot."""
COMMON_TERMS = len(CommonTerms._fields)


class Row:
    terms: Annotated[Array, "f4", TERMS]
    term_count: Index
    scale: Real
    """The size of what is at stake, by which half of the net's output is multiplied."""
    net: Index
    seat: Index


class SeatTotals:
    """What a seat's rows have in common, and sums over its stakes."""

    common_terms: Annotated[Array, "f4", COMMON_TERMS]
    stakes: Annotated[Array, "f4", SORT_COUNT]
    returning_next: Real
    returning_in_time: Real
    stranded: Real
    odds_of_second_turn: Real
    builder_returning: Real
    gaps: Annotated[Array, "i8", 2]
    """Of the cities, roads and cloisters that it owns."""
    double_gaps: Annotated[Array, "i8", 2]
    """Those that two of them share."""
    scoring_tiles: Annotated[Array, "i8", 2]
    growing_tiles: Annotated[Array, "i8", 2]


class CityOdds:
    """The part of an open city's `CompletionTerms` that matters to the fields beside it."""

    chance_to_fill: Real
    chance_to_close: Real
    odds_to_complete: Real


class Neighbour:
    """A feature that a tile may join to the one whose terms are being extracted."""

    number: Index
    joiners: Index
    """How many unseen tiles would join the two at once."""
    points: Real
    """What it would add."""


class TermBuffer:
    rows: Annotated[list[Row], Row, MOST_ROWS]
    row_count: Count
    points: Annotated[Array, "f8", MOST_SEATS]
    """Each seat's score by a first guess; once the rows are evaluated, the expected one."""

    # The rest is working space.
    chance: Annotated[Array, "f4", MOST_TILES + 1]
    """That one seat draws, before the game ends, one of this many unseen tiles."""
    odds: Real
    """That the next draw is one given unseen tile."""
    live: Annotated[Array, "i8", SORT_COUNT, PER_SORT]
    """The features of each sort that can still grow or pay."""
    live_count: Annotated[Array, "i8", SORT_COUNT]
    seat_totals: Annotated[list[SeatTotals], SeatTotals, MOST_SEATS]
    city_odds: Annotated[list[CityOdds], CityOdds, PER_SORT]
    neighbours: Annotated[list[Neighbour], Neighbour, PER_SORT]
    neighbour_count: Count
    free_points: Annotated[Array, "f4", SORT_COUNT]
    best_free: Annotated[Array, "f4", SORT_COUNT]
    goods_to_come: Annotated[Array, "f4", GOODS]
    """How many of each kind are likely to be taken before the game ends."""
    goods_next: Annotated[Array, "f4", GOODS]
    """How many the next draw is likely to take."""


@kernel
def add_row(buffer: TermBuffer, net: int, seat: int, scale: float) -> Row:
    """The next of the `rows`, begun with the seat's `common_terms`."""
    row = buffer.rows[buffer.row_count]
    buffer.row_count += 1
    row.net, row.seat, row.scale, row.term_count = net, seat, scale, COMMON_TERMS
    for term in range(COMMON_TERMS):
        row.terms[term] = buffer.seat_totals[seat].common_terms[term]
    return row


@kernel
def append_terms(row: Row, group: tuple[float, ...]) -> None:
    """Adds a group of terms. The groups must come in the order of `terms.term_names`."""
    write_terms(row.terms[row.term_count :], group)
    row.term_count += len(group)


@kernel
def write_terms(terms: Array, group: tuple[float, ...]) -> None:
    """`terms[: len(group)] = group`, which Numba refuses for a tuple of mixed types."""
    place = 0
    for term in literal_unroll(group):
        terms[place] = term
        place += 1  # noqa: SIM113, as `enumerate` cannot be unrolled.
