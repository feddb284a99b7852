"""Describing the placements of a tile in rows of terms, without laying it.

A placement has a row for each piece of the tile, one for its site, and one for each site beside it
at which a figure has something at stake.
"""

from typing import Annotated

import numpy as np

from meeplehall_workers.bots.carcassonne.evaluation.buffer import TermBuffer, write_terms
from meeplehall_workers.bots.carcassonne.evaluation.evaluator import MOST_PLACEMENTS
from meeplehall_workers.bots.carcassonne.evaluation.features import COMPLETION_RATE
from meeplehall_workers.bots.carcassonne.policy.survey import (
    LEAD,
    OWN_FIGURES,
    POINTS,
    RIVAL_FIGURES,
    Chances,
    Survey,
    note_chances,
    points_of_cities,
    sign_of_lead,
    take_survey,
)
from meeplehall_workers.bots.carcassonne.policy.terms import (
    BESIDE_TILE,
    FILLED,
    MOVER_TERMS,
    STAKE_TERMS,
    TERMS,
    PieceTerms,
    SiteTerms,
)
from meeplehall_workers.bots.carcassonne.rules.bits import count_bits, lowest_bit
from meeplehall_workers.bots.carcassonne.rules.faces import (
    CITY,
    CLOISTER,
    FIELD,
    GOODS,
    MOST_PIECES,
    NONE,
    PATTERN_OF,
    PATTERN_SHOWN,
    PIECE_COUNT,
    PIECES,
    ROAD,
    SPOTS,
    SPOTS_TOUCHED,
)
from meeplehall_workers.bots.carcassonne.rules.figures import (
    BIG_MEEPLE,
    BUILDER,
    MEEPLE,
    PIG,
    PLACE_ABBOT,
    RECALL_ABBOT,
)
from meeplehall_workers.bots.carcassonne.rules.game import (
    BESIDE,
    FAR,
    LAID,
    SORT_COUNT,
    Game,
    step,
)
from meeplehall_workers.bots.carcassonne.rules.laying import empty_around, list_placements
from meeplehall_workers.bots.carcassonne.rules.sets import (
    EMPTY,
    common,
    has_any,
    only,
    pop,
    read,
    size,
    union,
    without,
)
from meeplehall_workers.bots.compiling import inlined, kernel
from meeplehall_workers.bots.records import Array, Bits, Count, Index

MOST_ROWS = MOST_PLACEMENTS * (MOST_PIECES + 4)

_IN_ORDER = np.argsort(PIECES["sort"] % (SORT_COUNT + 1), axis=1, kind="stable").astype(np.uint8)
"""[face, place]: its pieces by sort, as a field reads what was found for the cities beside it."""
_FIRST_SITE_TERM = MOVER_TERMS + SORT_COUNT * STAKE_TERMS


class PolicyRow:
    terms: Annotated[Array, "f4", TERMS]
    net: Index
    placement: Index
    """As `list_placements` writes it. The rows of one placement lie together."""
    actions: Bits
    """A bit for each that seems to put a figure on the piece legally."""


class Description:
    row_count: Count
    rows: Annotated[list[PolicyRow], PolicyRow, MOST_ROWS]
    # The rest is working space.
    survey: Annotated[Survey, Survey]
    placements: Annotated[Array, "u2", MOST_PLACEMENTS]
    beside: Annotated[Array, "u2", 4]
    """What the grid holds on each side of the tile."""
    chances_beside: Annotated[list[Chances], Chances, 4]
    """Once the tile lies there."""
    cities_met: Annotated[Array, "i8", MOST_PIECES]
    field_points: Annotated[Array, "f4", MOST_PIECES]
    """What the city of each piece is likely to pay a field."""


@kernel
def describe(description: Description, game: Game, buffer: TermBuffer, kind: int) -> None:
    """Fills `rows` for each way to lay a tile. `compute_chances` must come first."""
    take_survey(description.survey, game, buffer)
    description.row_count = 0
    for index in range(list_placements(game, kind, description.placements)):
        placement = description.placements[index]
        face = 4 * kind + (placement & 3)
        _describe_sites(description, game, buffer, placement, face)
        for place in range(PIECE_COUNT[face]):
            piece = _IN_ORDER[face, place]
            shape = PIECES[face, piece]
            if game.has_farmers if shape.sort == FIELD else game.has_abbots or not shape.is_garden:
                _describe_piece(description, game, placement, face, piece)


@kernel
def _add_row(description: Description, net: int, placement: int) -> PolicyRow:
    row = description.rows[description.row_count]
    description.row_count += 1
    row.net, row.placement, row.actions = net, placement, 0
    for term in range(MOVER_TERMS):
        row.terms[term] = description.survey.mover_terms[term]
    return row


@kernel
def _add_site_row(
    description: Description, net: int, placement: int, site: int, terms: SiteTerms
) -> None:
    row = _add_row(description, net, placement)
    for term in range(SORT_COUNT * STAKE_TERMS):
        row.terms[MOVER_TERMS + term] = description.survey.stakes[site, term]
    write_terms(row.terms[_FIRST_SITE_TERM:], terms)


@inlined
def _describe_sites(
    description: Description, game: Game, buffer: TermBuffer, placement: int, face: int
) -> None:
    """The rows for the tile's site and those beside it. Fills `beside` and `chances_beside`."""
    survey, site = description.survey, placement >> 2
    before = survey.chances[site]
    filled = SiteTerms(
        before.to_fill,
        _ZERO,
        before.odds_to_fill,
        _ZERO,
        before.to_close[CITY],
        before.to_close[ROAD],
        _ZERO,
        _ZERO,
    )
    _add_site_row(description, FILLED, placement, site, filled)
    may_recall = game.abbot_on[game.mover] != NONE
    description.rows[description.row_count - 1].actions = may_recall << RECALL_ABBOT
    claimed = EMPTY
    for sort in range(SORT_COUNT):
        claimed = union(claimed, read(survey.claimed_gaps[sort]))
    for side in range(4):
        beside = description.beside[side] = game.grid[step(game.site_square[site], BESIDE[side])]
        if beside == LAID:
            continue
        shown, after = PATTERN_SHOWN[face, side], description.chances_beside[side]
        note_chances(after, game, buffer, shown + (beside != FAR) * game.site_pattern[beside])
        if has_any(common(claimed, only(beside))):
            before = survey.chances[beside]
            narrowed = SiteTerms(
                chance_to_fill_before=before.to_fill,
                chance_to_fill=after.to_fill,
                odds_to_fill_before=before.odds_to_fill,
                odds_to_fill=after.odds_to_fill,
                city_closing_lost=before.to_close[CITY] - after.to_close[CITY],
                road_closing_lost=before.to_close[ROAD] - after.to_close[ROAD],
                shown_city=np.float32(shown == PATTERN_OF[CITY, (side + 2) & 3]),
                shown_road=np.float32(shown == PATTERN_OF[ROAD, (side + 2) & 3]),
            )
            _add_site_row(description, BESIDE_TILE, placement, beside, narrowed)


_ZERO = np.float32(0)


@kernel
def _describe_piece(
    description: Description, game: Game, placement: int, face: int, piece: int
) -> None:
    """Sums up what the piece is `facing`, but not what other pieces of the tile join to that."""
    survey, site, shape = description.survey, placement >> 2, PIECES[face, piece]
    sort, touched = shape.sort, SPOTS_TOUCHED[game.site_pattern[site]]
    own = rival = lead_before = closing_before = returning = farms = farms_before = 0.0
    points, goods = 1.0 + shape.shields, int(shape.goods != NONE)
    is_all_or_nothing, builders, cities = shape.is_all_or_nothing == 1, 0, 0
    gaps, spots = EMPTY, shape.spots & touched
    last = earlier = NONE
    while spots:
        met = game.facing[site * SPOTS + lowest_bit(spots)]
        spots &= spots - 1
        if met == last or met == earlier:  # noqa: PLR1714, as a tuple would be slower.
            continue
        last, earlier = met, last
        feature, outlook = game.features[met], survey.outlooks[met]
        own += outlook.own_figures
        rival += outlook.rival_figures
        points += outlook.points
        lead_before += outlook.lead
        closing_before += outlook.lead * outlook.chance_to_close
        returning += (outlook.own_figures - outlook.rival_figures) * outlook.chance_to_close
        farms += outlook.farms
        farms_before += outlook.farms * outlook.chance_to_close
        gaps = union(gaps, read(feature.gaps))
        cities |= feature.members[0] if sort == FIELD else (met < 64) << (met & 63)
        is_all_or_nothing |= feature.is_all_or_nothing
        builders |= feature.builders
        for kind in range(GOODS):
            goods += feature.goods[kind]
    actions = _actions(game, sort, shape.is_garden, own, rival) << piece
    if sort == CLOISTER and game.has_abbots and game.abbot_on[game.mover] == NONE:
        actions |= 1 << PLACE_ABBOT
    if sort != CITY and not (actions or own or rival):
        return

    gaps_before, gaps = size(gaps), without(gaps, only(site))
    to_fill = to_close = odds = 1.0
    own_near = rival_near = points_near = lead_near = odds_near = 0.0
    new_gaps, first = 0, sort * STAKE_TERMS
    for side in range(4):
        beside = description.beside[side]
        if beside == LAID or not (shape.spots >> 3 * side & 7 or sort == CLOISTER):
            continue
        chances = description.chances_beside[side]
        new_gaps += 1
        to_fill *= chances.to_fill
        to_close *= chances.to_close[sort]
        odds = chances.odds_to_close[sort]
        if not has_any(common(gaps, only(beside))):
            stakes = survey.stakes[beside]
            own_near += chances.to_fill * stakes[first + OWN_FIGURES]
            rival_near += chances.to_fill * stakes[first + RIVAL_FIGURES]
            points_near += chances.to_fill * stakes[first + POINTS]
            lead_near += chances.to_fill * stakes[first + LEAD]
            figures = stakes[first + OWN_FIGURES] + stakes[first + RIVAL_FIGURES]
            odds_near += chances.odds_to_fill * (figures > 0)
        gaps = without(gaps, only(beside))
    gap_count = new_gaps + size(gaps)
    near = EMPTY if own or rival else common(gaps, read(survey.claimed_gaps[sort]))
    while has_any(near):
        gap, near = pop(near)
        chances, stakes = survey.chances[gap], survey.stakes[gap]
        own_near += chances.to_fill * stakes[first + OWN_FIGURES]
        rival_near += chances.to_fill * stakes[first + RIVAL_FIGURES]
        lead_near += chances.to_fill * stakes[first + LEAD]
        odds_near += chances.odds_to_fill
    while sort != FIELD and has_any(gaps):
        gap, gaps = pop(gaps)
        to_fill *= survey.chances[gap].to_fill
        to_close *= survey.chances[gap].to_close[sort]
        odds = survey.chances[gap].odds_to_close[sort]

    if sort == CITY:
        description.cities_met[piece] = cities
        description.field_points[piece] = 3 * (COMPLETION_RATE * to_close if gap_count else 1.0)
    elif sort == FIELD:
        points, pieces = 0.0, shape.cities_beside
        while pieces:
            points += description.field_points[lowest_bit(pieces)]
            cities &= ~description.cities_met[lowest_bit(pieces)]
            pieces &= pieces - 1
        points += points_of_cities(survey, cities)
    elif sort == CLOISTER:
        points = 9.0 - empty_around(game, game.site_square[site])
    lead = sign_of_lead(own, rival) * points
    terms = PieceTerms(
        own_figures=own,
        rival_figures=rival,
        owns=1.0 * (own >= max(1, rival)),
        rival_owns=1.0 * (rival >= max(1, own)),
        points=points,
        lead=lead,
        lead_before=lead_before,
        closing_lead=lead * to_close,
        closing_lead_before=closing_before,
        returning_before=returning,
        is_complete=1.0 * (gap_count == 0),
        chance_to_fill=to_fill,
        chance_to_close=to_close,
        odds_to_complete=odds * (gap_count <= 1),
        gaps=float(gap_count),
        gaps_before=float(gaps_before),
        farms=farms,
        farm_gain=farms * to_close - farms_before,
        own_figures_near=own_near,
        rival_figures_near=rival_near,
        points_near=points_near,
        lead_near=lead_near,
        odds_near=odds_near,
        touched_sides=count_bits(touched) / 3,
        all_or_nothing_lead=is_all_or_nothing * lead,
        is_all_or_nothing=1.0 * is_all_or_nothing,
        goods=float(goods),
        has_own_builder=float((builders >> game.mover & 1) * (not game.is_second_turn)),
    )
    row = _add_row(description, sort, placement)
    row.actions = actions
    write_terms(row.terms[MOVER_TERMS:], terms)


@kernel
def _actions(game: Game, sort: int, is_garden: int, own: float, rival: float) -> int:
    """The figures that the mover could put on a piece, as actions on the first one."""
    if own:
        if sort == FIELD:
            return (game.pigs >> game.mover & 1) << PIG
        return (game.builders >> game.mover & 1) << BUILDER
    if rival or is_garden:
        return 0
    has_meeple, has_big_meeple = game.meeples[game.mover] > 0, game.big_meeples >> game.mover & 1
    return has_meeple << MEEPLE | has_big_meeple << BIG_MEEPLE
