"""The terms of one piece of a tile: the feature that it would be part of."""

from typing import NamedTuple

from meeplehall_workers.bots.carcassonne.evaluation.buffer import write_terms
from meeplehall_workers.bots.carcassonne.evaluation.features import COMPLETION_RATE
from meeplehall_workers.bots.carcassonne.policy.description import Description, add_row
from meeplehall_workers.bots.carcassonne.policy.survey import (
    LEAD,
    OWN_FIGURES,
    POINTS,
    RIVAL_FIGURES,
    Survey,
    points_of_cities,
    sign_of_lead,
)
from meeplehall_workers.bots.carcassonne.policy.terms import (
    MOVER_TERMS,
    STAKE_TERMS,
    PieceTerms,
)
from meeplehall_workers.bots.carcassonne.rules.bits import count_bits, lowest_bit
from meeplehall_workers.bots.carcassonne.rules.faces import (
    CITY,
    CLOISTER,
    FIELD,
    GOODS,
    NONE,
    PIECES,
    SPOTS,
    SPOTS_TOUCHED,
)
from meeplehall_workers.bots.carcassonne.rules.figures import (
    BIG_MEEPLE,
    BUILDER,
    MEEPLE,
    PIG,
    PLACE_ABBOT,
)
from meeplehall_workers.bots.carcassonne.rules.game import (
    LAID,
    Game,
)
from meeplehall_workers.bots.carcassonne.rules.laying import empty_around
from meeplehall_workers.bots.carcassonne.rules.sets import (
    EMPTY,
    BitSet,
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


class _Joined(NamedTuple):
    """A piece together with the features that it faces. Most fields are as in `PieceTerms`."""

    own_figures: float
    rival_figures: float
    points: float
    lead_before: float
    closing_lead_before: float
    returning_before: float
    farms: float
    closing_farms_before: float
    gaps_before: BitSet
    cities: int
    """Of the first 64: those that a city piece joins, or that a field borders."""
    is_all_or_nothing: bool
    builders: int
    goods: int


class _Gaps(NamedTuple):
    """Of the joined feature, once the tile lies."""

    number: int
    chance_to_fill: float
    chance_to_close: float
    odds_to_complete: float


class _Near(NamedTuple):
    """Other features of its sort that would share a gap with it."""

    own_figures: float
    rival_figures: float
    points: float
    lead: float
    odds: float


@kernel
def describe_piece(
    description: Description, game: Game, placement: int, face: int, piece: int
) -> None:
    """Adds its row if it matters. The tile's sites come first, and its cities before fields."""
    site, sort = placement >> 2, PIECES[face, piece].sort
    joined = _join(description.survey, game, site, face, piece)
    own, rival = joined.own_figures, joined.rival_figures
    actions = _actions(game, face, piece, own, rival)
    if sort != CITY and not (actions or own or rival):
        return
    sides, far_gaps = _open_sides(description, face, piece, without(joined.gaps_before, only(site)))
    gaps = _gaps(description, sort, sides, far_gaps)
    near = _near(description, sort, sides, far_gaps, joined)
    points, to_close = joined.points, gaps.chance_to_close
    if sort == CITY:
        description.cities_met[piece] = joined.cities
        description.field_points[piece] = 3 * (COMPLETION_RATE * to_close if gaps.number else 1.0)
    elif sort == FIELD:
        points = _field_points(description, PIECES[face, piece].cities_beside, joined.cities)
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
        lead_before=joined.lead_before,
        closing_lead=lead * to_close,
        closing_lead_before=joined.closing_lead_before,
        returning_before=joined.returning_before,
        is_complete=1.0 * (gaps.number == 0),
        chance_to_fill=gaps.chance_to_fill,
        chance_to_close=to_close,
        odds_to_complete=gaps.odds_to_complete,
        gaps=float(gaps.number),
        gaps_before=float(size(joined.gaps_before)),
        farms=joined.farms,
        farm_gain=joined.farms * to_close - joined.closing_farms_before,
        own_figures_near=near.own_figures,
        rival_figures_near=near.rival_figures,
        points_near=near.points,
        lead_near=near.lead,
        odds_near=near.odds,
        touched_sides=count_bits(SPOTS_TOUCHED[game.site_pattern[site]]) / 3,
        all_or_nothing_lead=joined.is_all_or_nothing * lead,
        is_all_or_nothing=1.0 * joined.is_all_or_nothing,
        goods=float(joined.goods),
        has_own_builder=float((joined.builders >> game.mover & 1) * (not game.is_second_turn)),
    )
    row = add_row(description, sort, placement)
    row.actions = actions
    write_terms(row.terms[MOVER_TERMS:], terms)


@inlined
def _join(survey: Survey, game: Game, site: int, face: int, piece: int) -> _Joined:
    """Sums up what the piece is `facing`, but not what other pieces of the tile join to that."""
    shape = PIECES[face, piece]
    own = rival = lead = closing_lead = returning = farms = closing_farms = 0.0
    points, goods = 1.0 + shape.shields, int(shape.goods != NONE)
    is_all_or_nothing, builders, cities = shape.is_all_or_nothing == 1, 0, 0
    gaps, spots = EMPTY, shape.spots & SPOTS_TOUCHED[game.site_pattern[site]]
    last = earlier = NONE
    while spots:
        met = game.facing[site * SPOTS + lowest_bit(spots)]
        spots &= spots - 1
        if met == last or met == earlier:  # noqa: SIM109, as a tuple would be slower.
            continue
        last, earlier = met, last
        feature, outlook = game.features[met], survey.outlooks[met]
        own += outlook.own_figures
        rival += outlook.rival_figures
        points += outlook.points
        lead += outlook.lead
        closing_lead += outlook.lead * outlook.chance_to_close
        returning += (outlook.own_figures - outlook.rival_figures) * outlook.chance_to_close
        farms += outlook.farms
        closing_farms += outlook.farms * outlook.chance_to_close
        gaps = union(gaps, read(feature.gaps))
        cities |= feature.members[0] if shape.sort == FIELD else (met < 64) << (met & 63)
        is_all_or_nothing |= feature.is_all_or_nothing
        builders |= feature.builders
        for kind in range(GOODS):
            goods += feature.goods[kind]
    return _Joined(
        own_figures=own,
        rival_figures=rival,
        points=points,
        lead_before=lead,
        closing_lead_before=closing_lead,
        returning_before=returning,
        farms=farms,
        closing_farms_before=closing_farms,
        gaps_before=gaps,
        cities=cities,
        is_all_or_nothing=is_all_or_nothing,
        builders=builders,
        goods=goods,
    )


@kernel
def _actions(game: Game, face: int, piece: int, own: float, rival: float) -> int:
    """A bit for each figure that the mover could put on a piece that joins these figures."""
    shape, mover = PIECES[face, piece], game.mover
    if own:
        if shape.sort == FIELD:
            return (game.pigs >> mover & 1) << PIG + piece
        return (game.builders >> mover & 1) << BUILDER + piece
    has_abbot = game.has_abbots & (game.abbot_on[mover] == NONE)
    actions: int = (has_abbot & (shape.sort == CLOISTER)) << PLACE_ABBOT
    if not (rival or shape.is_garden):
        actions |= (game.meeples[mover] > 0) << MEEPLE + piece
        actions |= (game.big_meeples >> mover & 1) << BIG_MEEPLE + piece
    return actions


@kernel
def _open_sides(
    description: Description, face: int, piece: int, gaps: BitSet
) -> tuple[int, BitSet]:
    """A bit for each side on which the piece would have a gap, and the gaps that lie elsewhere."""
    shape, sides = PIECES[face, piece], 0
    for side in range(4):
        beside = description.beside[side]
        if beside != LAID and (shape.spots >> 3 * side & 7 or shape.sort == CLOISTER):
            sides |= 1 << side
            gaps = without(gaps, only(beside))
    return sides, gaps


@kernel
def _gaps(description: Description, sort: int, sides: int, far_gaps: BitSet) -> _Gaps:
    """A field is never closed, so its far gaps are only counted."""
    number = count_bits(sides) + size(far_gaps)
    to_fill = to_close = odds = 1.0
    while sides or (sort != FIELD and has_any(far_gaps)):
        if sides:
            chances = description.chances_beside[lowest_bit(sides)]
            sides &= sides - 1
        else:
            gap, far_gaps = pop(far_gaps)
            chances = description.survey.chances[gap]
        to_fill *= chances.to_fill
        to_close *= chances.to_close[sort]
        odds = chances.odds_to_close[sort]
    return _Gaps(number, to_fill, to_close, odds * (number <= 1))


@kernel
def _near(
    description: Description, sort: int, sides: int, far_gaps: BitSet, joined: _Joined
) -> _Near:
    """At its new gaps and, if it has no figure, at the far ones that it shares with a figure's."""
    survey, first = description.survey, sort * STAKE_TERMS
    own = rival = points = lead = odds = 0.0
    while sides:
        side = lowest_bit(sides)
        sides &= sides - 1
        gap, chances = description.beside[side], description.chances_beside[side]
        if not has_any(common(joined.gaps_before, only(gap))):
            stakes = survey.stakes[gap]
            own += chances.to_fill * stakes[first + OWN_FIGURES]
            rival += chances.to_fill * stakes[first + RIVAL_FIGURES]
            points += chances.to_fill * stakes[first + POINTS]
            lead += chances.to_fill * stakes[first + LEAD]
            figures = stakes[first + OWN_FIGURES] + stakes[first + RIVAL_FIGURES]
            odds += chances.odds_to_fill * (figures > 0)
    is_claimed = joined.own_figures or joined.rival_figures
    shared = EMPTY if is_claimed else common(far_gaps, read(survey.claimed_gaps[sort]))
    while has_any(shared):
        site, shared = pop(shared)
        chances, stakes = survey.chances[site], survey.stakes[site]
        own += chances.to_fill * stakes[first + OWN_FIGURES]
        rival += chances.to_fill * stakes[first + RIVAL_FIGURES]
        lead += chances.to_fill * stakes[first + LEAD]
        odds += chances.odds_to_fill
    return _Near(own, rival, points, lead, odds)


@kernel
def _field_points(description: Description, pieces: int, cities: int) -> float:
    """What a field is likely to get for these city pieces of the tile, and for its other cities."""
    points = 0.0
    while pieces:
        points += description.field_points[lowest_bit(pieces)]
        cities &= ~description.cities_met[lowest_bit(pieces)]
        pieces &= pieces - 1
    return points + points_of_cities(description.survey, cities)
