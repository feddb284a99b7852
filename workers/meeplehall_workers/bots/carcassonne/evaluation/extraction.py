"""Extracting all the terms of a position into a `TermBuffer`."""

from meeplehall_workers.bots.carcassonne.evaluation.buffer import (
    Row,
    TermBuffer,
    add_row,
    append_terms,
)
from meeplehall_workers.bots.carcassonne.evaluation.expansions import (
    add_goods,
    extra_figure_terms,
    extra_seat_terms,
    prize_factor,
    prize_terms,
    start_goods,
)
from meeplehall_workers.bots.carcassonne.evaluation.features import (
    completion_terms,
    expected_field_points,
    field_terms,
    gap_terms,
    threat_terms,
)
from meeplehall_workers.bots.carcassonne.evaluation.joins import (
    contest_terms,
    find_neighbours,
    join_terms,
    majority,
)
from meeplehall_workers.bots.carcassonne.evaluation.seats import (
    add_draws,
    add_returns,
    seat_terms,
    start_totals,
    unclaimed_terms,
)
from meeplehall_workers.bots.carcassonne.evaluation.terms import SEAT, CloisterTerms, OwnershipTerms
from meeplehall_workers.bots.carcassonne.rules.bits import count_bits
from meeplehall_workers.bots.carcassonne.rules.faces import CITY, CLOISTER, FIELD
from meeplehall_workers.bots.carcassonne.rules.game import (
    PER_SORT,
    SORT_COUNT,
    Game,
    features_of,
    has_expansions,
)
from meeplehall_workers.bots.carcassonne.rules.scoring import plain_worth
from meeplehall_workers.bots.carcassonne.rules.sets import (
    BitSet,
    has_any,
    read,
    union,
    without,
)
from meeplehall_workers.bots.carcassonne.rules.sites import gaps_of, sites_beside
from meeplehall_workers.bots.carcassonne.rules.tile_sets import (
    GARDENS,
    MONASTERIES,
    count_unseen,
)
from meeplehall_workers.bots.compiling import inlined, kernel


@inlined
def extract_terms(game: Game, buffer: TermBuffer) -> None:
    """Fills `rows` and `points` for a game between turns. `compute_chances` must come first."""
    buffer.row_count = 0
    for seat in range(game.seats):
        buffer.points[seat] = game.scores[seat]
    _list_live_features(game, buffer)
    start_totals(game, buffer)
    start_goods(game, buffer)
    for sort in range(SORT_COUNT):  # Fields come after the cities, whose odds they read.
        buffer.free_points[sort] = buffer.best_free[sort] = 0
        for index in range(buffer.live_count[sort]):
            number = buffer.live[sort, index]
            if sort == FIELD:
                _extract_field(game, buffer, number)
            elif game.features[number].open:
                _extract_unfinished(game, buffer, number)
    for seat in range(game.seats):
        row = add_row(buffer, SEAT, seat, game.tiles_left / game.seats)
        append_terms(row, seat_terms(game, buffer, seat))
        append_terms(row, unclaimed_terms(game, buffer))
        if has_expansions(game):
            extras = extra_seat_terms(game, buffer, seat)
            append_terms(row, extras)
            buffer.points[seat] += extras.goods_points


@kernel
def _list_live_features(game: Game, buffer: TermBuffer) -> None:
    """Fills `live`, without a branch that the processor could mispredict."""
    for sort in range(SORT_COUNT):
        count = 0
        for number in features_of(game, sort):
            feature = game.features[number]
            is_open = (sort != CLOISTER) & (feature.open != 0)
            buffer.live[sort, count] = number
            count += is_open | (feature.owners != 0) | has_any(read(feature.gaps))
        buffer.live_count[sort] = count


@inlined
def _extract_unfinished(game: Game, buffer: TermBuffer, number: int) -> None:
    """A city, road or cloister: a row for each stake, or an entry among the free points."""
    feature, sort = game.features[number], number // PER_SORT
    points = float(plain_worth(game, number))
    completion, closers, growers = completion_terms(game, buffer, number)
    if sort == CITY:
        buffer.city_odds[number].chance_to_fill = completion.chance_to_fill
        buffer.city_odds[number].chance_to_close = completion.chance_to_close
        buffer.city_odds[number].odds_to_complete = completion.odds_to_complete
        add_goods(buffer, feature, completion)
    if not feature.owners:
        buffer.free_points[sort] += (points + 1) * completion.odds_to_complete
        buffer.best_free[sort] = max(
            buffer.best_free[sort], points * min(1.0, completion.odds_to_grow)
        )
        return
    beside_gaps = _scan_surroundings(game, buffer, number)
    threats = threat_terms(game, buffer, number)
    for seat in range(game.seats):
        if not feature.figures[seat]:
            continue
        row = _add_stake(
            game, buffer, number, seat, points, prize_factor(feature, completion), beside_gaps
        )
        append_terms(row, completion)
        append_terms(row, threats)
        is_abbot = game.abbot_on[seat] == number
        if sort == CLOISTER:
            to_come = count_unseen(game, union(MONASTERIES, GARDENS)) * buffer.odds
            append_terms(row, CloisterTerms(is_abbot, to_come))
        else:
            append_terms(row, join_terms(game, buffer, number, seat))
            append_terms(row, contest_terms(game, buffer, number, seat))
        if has_expansions(game):
            append_terms(row, extra_figure_terms(game, number, seat))
            if sort != CLOISTER:
                append_terms(row, prize_terms(game, buffer, number, seat, completion, growers))
        if not is_abbot:
            meeples = feature.figures[seat] - (feature.big_meeples >> seat & 1)
            add_returns(buffer.seat_totals[seat], meeples, completion)
        if feature.owners >> seat & 1:
            add_draws(buffer.seat_totals[seat], closers, growers)


@inlined
def _extract_field(game: Game, buffer: TermBuffer, number: int) -> None:
    """A field: a row for each stake, or an entry among the free points."""
    field = game.features[number]
    likely = expected_field_points(game, buffer, field, None)
    if not field.owners:
        buffer.free_points[FIELD] += max(0.0, likely - 3)  # A farmer for one city is no prize.
        buffer.best_free[FIELD] = max(buffer.best_free[FIELD], likely)
        return
    beside_gaps = _scan_surroundings(game, buffer, number)
    for seat in range(game.seats):
        if field.figures[seat]:
            factor = 4 / 3 if field.pigs >> seat & 1 else 1.0
            row = _add_stake(game, buffer, number, seat, likely * factor, factor, beside_gaps)
            append_terms(row, field_terms(game, buffer, field, seat))
            append_terms(row, join_terms(game, buffer, number, seat))
            append_terms(row, contest_terms(game, buffer, number, seat))
            if has_expansions(game):
                append_terms(row, extra_figure_terms(game, number, seat))


@kernel
def _scan_surroundings(game: Game, buffer: TermBuffer, number: int) -> BitSet:
    """Finds a feature's `neighbours`, and gives the sites beside its gaps."""
    gaps = gaps_of(game, number)
    beside_gaps = without(sites_beside(game, gaps), gaps)
    find_neighbours(game, buffer, number, beside_gaps)
    return beside_gaps


@kernel
def _add_stake(
    game: Game,
    buffer: TermBuffer,
    number: int,
    seat: int,
    scale: float,
    factor: float,
    beside_gaps: BitSet,
) -> Row:
    """Starts a row with what all stakes have, and credits an owner `factor` times the worth."""
    feature, sort, points = game.features[number], number // PER_SORT, plain_worth(game, number)
    owns = feature.owners >> seat & 1 == 1
    buffer.points[seat] += factor * points * owns
    buffer.seat_totals[seat].stakes[sort] += 1
    ownership = OwnershipTerms(
        worth=points,
        figures=feature.figures[seat],
        owns=owns,
        shares=owns and count_bits(feature.owners) > 1,
        majority=majority(game, feature, None, seat),
    )
    row = add_row(buffer, sort, seat, scale)
    append_terms(row, ownership)
    append_terms(row, gap_terms(game, buffer, number, seat, beside_gaps))
    return row
