"""What the policy reads of a position once, for all the placements of a tile."""

from typing import Annotated

from meeplehall_workers.bots.carcassonne.evaluation.buffer import TermBuffer, write_terms
from meeplehall_workers.bots.carcassonne.evaluation.features import COMPLETION_RATE
from meeplehall_workers.bots.carcassonne.evaluation.seats import meeples_in_hand
from meeplehall_workers.bots.carcassonne.policy.terms import (
    MOVER_TERMS,
    STAKE_TERMS,
    MoverTerms,
    Stakes,
)
from meeplehall_workers.bots.carcassonne.rules.bits import lowest_bit
from meeplehall_workers.bots.carcassonne.rules.faces import CITY, FIELD, NONE, ROAD
from meeplehall_workers.bots.carcassonne.rules.game import (
    FAR,
    PER_SORT,
    SORT_COUNT,
    Game,
    features_of,
)
from meeplehall_workers.bots.carcassonne.rules.scoring import plain_worth
from meeplehall_workers.bots.carcassonne.rules.sets import (
    EMPTY,
    add_to,
    has_any,
    pop,
    read,
    write,
)
from meeplehall_workers.bots.carcassonne.rules.sites import gaps_of
from meeplehall_workers.bots.carcassonne.rules.tile_sets import closing, count_unseen, fitting
from meeplehall_workers.bots.compiling import inlined, kernel
from meeplehall_workers.bots.records import Array, Real

OWN_FIGURES, RIVAL_FIGURES, POINTS, LEAD, CLOSING_LEAD = range(len(Stakes._fields))


class Outlook:
    """Of a feature. The fields are named as in `PieceTerms`."""

    own_figures: Real
    rival_figures: Real
    points: Real
    lead: Real
    chance_to_close: Real
    farms: Real


class Chances:
    """Of a site."""

    to_fill: Real
    odds_to_fill: Real
    to_close: Annotated[Array, "f4", SORT_COUNT]
    odds_to_close: Annotated[Array, "f4", SORT_COUNT]


class Survey:
    mover_terms: Annotated[Array, "f4", MOVER_TERMS]
    outlooks: Annotated[list[Outlook], Outlook, SORT_COUNT * PER_SORT]
    field_points: Annotated[Array, "f4", PER_SORT]
    """What each city is likely to pay a field."""
    chances: Annotated[list[Chances], Chances, FAR]
    stakes: Annotated[Array, "f4", FAR + 1, SORT_COUNT * STAKE_TERMS]
    """For each site, the `Stakes` of each sort. They are 0 for a square that is FAR."""
    claimed_gaps: Annotated[Array, "i8", SORT_COUNT, 2]
    """The gaps of the features with a figure."""


@inlined
def take_survey(survey: Survey, game: Game, buffer: TermBuffer) -> None:
    """`compute_chances` must come first."""
    write_terms(survey.mover_terms, _mover_terms(game))
    for site in range(game.site_count):
        note_chances(survey.chances[site], game, buffer, game.site_pattern[site])
        for term in range(SORT_COUNT * STAKE_TERMS):
            survey.stakes[site, term] = 0
    for sort in range(SORT_COUNT):  # Fields come after the cities, whose outlooks they read.
        write(survey.claimed_gaps[sort], EMPTY)
        for number in features_of(game, sort):
            feature = game.features[number]
            if sort == CITY:
                survey.field_points[number] = 3
            if feature.owners or has_any(read(feature.gaps)):
                _survey_feature(survey, game, sort, number)


@kernel
def note_chances(chances: Chances, game: Game, buffer: TermBuffer, pattern: int) -> None:
    fit = count_unseen(game, fitting(pattern))
    chances.to_fill, chances.odds_to_fill = buffer.chance[fit], fit * buffer.odds
    for sort in range(SORT_COUNT):
        close = count_unseen(game, closing(pattern, sort)) if sort <= ROAD else fit
        chances.to_close[sort] = buffer.chance[close]
        chances.odds_to_close[sort] = close * buffer.odds


@kernel
def points_of_cities(survey: Survey, cities: int) -> float:
    """For a field. The policy sees one word of its `members`, and so the first 64 cities."""
    points = 0.0
    while cities:
        points += survey.field_points[lowest_bit(cities)]
        cities &= cities - 1
    return points


@kernel
def sign_of_lead(own_figures: float, rival_figures: float) -> int:
    return (own_figures > rival_figures) - (own_figures < rival_figures)


@inlined
def _survey_feature(survey: Survey, game: Game, sort: int, number: int) -> None:
    """Fills its `outlooks` entry, and adds it to the `stakes` at its gaps."""
    feature, outlook = game.features[number], survey.outlooks[number]
    own, rival = feature.figures[game.mover], 0
    gaps = gaps_of(game, number)
    if feature.owners:
        add_to(survey.claimed_gaps[sort], gaps)
        for seat in range(game.seats):
            rival = max(rival, feature.figures[seat] * (seat != game.mover))
    sign, to_close = sign_of_lead(own, rival), 1.0
    if sort == FIELD:
        points, cities = points_of_cities(survey, feature.members[0]), feature.members[0]
        while cities and sign:
            survey.outlooks[lowest_bit(cities)].farms += sign
            cities &= cities - 1
    else:
        points, sites = plain_worth(game, number), gaps
        while has_any(sites):
            site, sites = pop(sites)
            to_close *= survey.chances[site].to_close[sort]
    if sort == CITY:
        survey.field_points[number] = 3 * COMPLETION_RATE * to_close
    outlook.own_figures, outlook.rival_figures, outlook.farms = own, rival, 0
    outlook.points, outlook.lead, outlook.chance_to_close = points, sign * points, to_close
    first = sort * STAKE_TERMS
    while has_any(gaps):
        site, gaps = pop(gaps)
        survey.stakes[site, first + OWN_FIGURES] += own
        survey.stakes[site, first + RIVAL_FIGURES] += rival
        survey.stakes[site, first + POINTS] += points
        survey.stakes[site, first + LEAD] += outlook.lead
        survey.stakes[site, first + CLOSING_LEAD] += (outlook.lead + 2 * sign) * to_close


@kernel
def _mover_terms(game: Game) -> MoverTerms:
    turns, rival_scarcity = game.tiles_left / game.seats, 0.0
    for rival in range(game.seats):
        rival_scarcity += (rival != game.mover) / (1 + meeples_in_hand(game, rival))
    abbot_on = game.abbot_on[game.mover]
    return MoverTerms(
        turns_left=turns,
        lateness=2 / (2 + turns),
        share_of_turns=1 / game.seats,
        scarcity=1 / (1 + meeples_in_hand(game, game.mover)),
        rival_scarcity=rival_scarcity / (game.seats - 1),
        abbot_points=float(0 if abbot_on == NONE else plain_worth(game, abbot_on)),
    )
