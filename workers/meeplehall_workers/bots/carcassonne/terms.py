"""What the evaluation knows of a position: the terms, and the sheet that they are written on.

The sheet has a row for each seat, and one for each *stake*: a seat's figures on one feature.
Each row is weighed by the net for its sort, and adds to that seat's expected score.

Terms called a chance say how likely one seat is to draw a suitable tile before the game ends.
Terms called odds say the same of the next draw alone.
"""

from typing import Annotated, NamedTuple

from meeplehall.games.carcassonne.state import MEEPLES
from meeplehall_workers.bots.carcassonne.game import MOST_SEATS, MOST_TILES, ROOM, SORT_COUNT
from meeplehall_workers.bots.carcassonne.records import Array, Count, Index, Real


class Standing(NamedTuple):
    """How a seat stands. Every row begins with these."""

    turns_left: int
    lateness: float
    moves_next: bool
    share_of_turns: float
    meeples: int
    has_no_meeple: bool
    rival_meeples: float
    has_farmers: bool


class Holding(NamedTuple):
    """A seat's hold on a feature."""

    worth: int
    figures: int
    owns: bool
    shares: bool
    majority: int


class Prospects(NamedTuple):
    """How a city, road or cloister may be completed. Its gaps are the sites that it needs."""

    gaps: int
    open: int
    chance_to_fill: float
    chance_to_close: float
    is_blocked: bool
    odds_to_complete: float
    odds_at_worst_gap: float
    odds_to_grow: float
    effort_to_close: float
    exposed_sides: int


class Harvest(NamedTuple):
    """What a field may yet gain: the open cities that it borders, and room for more."""

    open_cities: int
    cities_fillable: float
    cities_closable: float
    claimed_cities_closable: float
    cities_closing_next: float
    gaps: int
    gaps_fillable: float
    roomy_gaps: int
    seats_farming: int
    other_farmers: int


class Joins(NamedTuple):
    """What a seat stands to win or lose where one tile would join its feature to another."""

    points_to_annex: float
    points_to_capture: float
    chance_to_lose: float
    chance_to_share: float
    chance_to_win_back: float
    chance_to_reinforce: float
    odds_of_contest: float


class Abbey(NamedTuple):
    """In place of `Joins`, as nothing joins a cloister."""

    is_abbot: bool
    cloisters_to_come: float


class Supply(NamedTuple):
    """A seat's figures, and the draws that would help it."""

    has_one_meeple: bool
    has_two_meeples: bool
    has_abbot: bool
    has_last_turn: bool
    returning_next: float
    returning_in_time: float
    stranded: float
    farmers: float
    cities: float
    roads: float
    odds_to_score: float
    odds_to_grow: float
    rivals_returning_next: float


class Pickings(NamedTuple):
    """What lies unclaimed, on the board or in the pile."""

    monasteries_to_come: float
    gardens_to_come: float
    free_city_points_next: float
    best_free_city: float
    free_road_points_next: float
    best_free_road: float
    best_free_field: float
    free_field_points: float
    tiles_left: int


SEAT = SORT_COUNT
"""The net for a seat's own row. The others are numbered by the sort of their feature."""
NETS: dict[str, tuple[type[NamedTuple], ...]] = {
    "city": (Standing, Holding, Prospects, Joins),
    "road": (Standing, Holding, Prospects, Joins),
    "field": (Standing, Holding, Harvest, Joins),
    "cloister": (Standing, Holding, Prospects, Abbey),
    "seat": (Standing, Supply, Pickings),
}
TERM_NAMES = {
    net: [name for group in groups for name in group._fields] for net, groups in NETS.items()
}
TERMS = max(map(len, TERM_NAMES.values()))
MOST_ROWS = MOST_SEATS * (MEEPLES + 2)

# Where in a row each group starts.
AFTER_STANDING = len(Standing._fields)
AFTER_HOLDING = AFTER_STANDING + len(Holding._fields)
AFTER_PROSPECTS = AFTER_HOLDING + len(Prospects._fields)
AFTER_SUPPLY = AFTER_STANDING + len(Supply._fields)


class Row:
    terms: Annotated[Array, "f4", TERMS]
    scale: Real
    """The size of what is at stake, by which half of the net's answer is multiplied."""
    net: Index
    seat: Index


class Tally:
    """Sums over a seat's stakes, for its `Supply`."""

    returning_next: Real
    returning_in_time: Real
    stranded: Real
    stakes: Annotated[Array, "f4", SORT_COUNT]
    scoring_tiles: Annotated[Array, "i8", 2]
    growing_tiles: Annotated[Array, "i8", 2]


class Outlook:
    """The part of an open city's `Prospects` that matters to the fields beside it."""

    chance_to_fill: Real
    chance_to_close: Real
    odds_to_complete: Real


class Sheet:
    rows: Annotated[list[Row], Row, MOST_ROWS]
    row_count: Count
    points: Annotated[Array, "f8", MOST_SEATS]
    """Each seat's score if the game ended now; once the rows are weighed, its expected score."""

    # The rest is working space.
    chance: Annotated[Array, "f4", MOST_TILES + 1]
    """That one seat draws, before the game ends, one of this many unseen tiles."""
    odds: Real
    """That the next draw is one given unseen tile."""
    standings: Annotated[Array, "f4", MOST_SEATS, AFTER_STANDING]
    tallies: Annotated[list[Tally], Tally, MOST_SEATS]
    outlooks: Annotated[list[Outlook], Outlook, ROOM]
    free_points: Annotated[Array, "f4", SORT_COUNT]
    best_free: Annotated[Array, "f4", SORT_COUNT]
