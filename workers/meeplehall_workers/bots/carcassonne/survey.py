"""Writing the terms of a position on a sheet."""

from meeplehall_workers.bots.carcassonne.faces import CITY, CLOISTER, FIELD, NONE, ROAD
from meeplehall_workers.bots.carcassonne.figures import worth
from meeplehall_workers.bots.carcassonne.game import ROOM, SORT_COUNT, Game, features_of
from meeplehall_workers.bots.carcassonne.machine import count_bits, kernel, store
from meeplehall_workers.bots.carcassonne.odds import GARDENS, MONASTERIES, Tiles, count_unseen
from meeplehall_workers.bots.carcassonne.prospects import (
    harvest,
    joins,
    likely_yield,
    majority,
    prospects,
)
from meeplehall_workers.bots.carcassonne.terms import (
    AFTER_HOLDING,
    AFTER_PROSPECTS,
    AFTER_STANDING,
    AFTER_SUPPLY,
    SEAT,
    Abbey,
    Holding,
    Pickings,
    Prospects,
    Row,
    Sheet,
    Standing,
    Supply,
    Tally,
)


@kernel
def survey(game: Game, sheet: Sheet) -> None:
    """Fills `rows` and `points` for a game between turns, whose chances have been reckoned."""
    sheet.row_count = 0
    for sort in range(SORT_COUNT):
        sheet.free_points[sort] = sheet.best_free[sort] = 0
    for seat in range(game.seats):
        sheet.points[seat] = game.scores[seat]
        store(sheet.standings[seat], 0, _standing(game, seat))
        _clear(sheet.tallies[seat])
    for sort in range(SORT_COUNT):  # Fields come after the cities, whose outlooks they read.
        for number in features_of(game, sort):
            feature = game.features[number]
            if sort == FIELD:
                if feature.owners or feature.gaps:
                    _survey_field(game, sheet, number)
            elif feature.open and (feature.owners or sort != CLOISTER):
                _survey_unfinished(game, sheet, number)
    for seat in range(game.seats):
        row = _add_row(sheet, SEAT, seat, sheet.standings[seat, 0])
        store(row.terms, AFTER_STANDING, _supply(game, sheet, seat))
        store(row.terms, AFTER_SUPPLY, _pickings(game, sheet))


@kernel
def _survey_unfinished(game: Game, sheet: Sheet, number: int) -> None:
    """A city, road or cloister: a row for each stake, or an entry among the free points."""
    feature, sort = game.features[number], number // ROOM
    points = worth(game, number)
    outlook, closers, growers = prospects(game, sheet, number)
    if sort == CITY:
        sheet.outlooks[number].chance_to_fill = outlook.chance_to_fill
        sheet.outlooks[number].chance_to_close = outlook.chance_to_close
        sheet.outlooks[number].odds_to_complete = outlook.odds_to_complete
    if not feature.owners:
        sheet.free_points[sort] += (points + 1) * outlook.odds_to_complete
        sheet.best_free[sort] = max(sheet.best_free[sort], points * min(1.0, outlook.odds_to_grow))
        return
    for seat in range(game.seats):
        if not feature.figures[seat]:
            continue
        row = _add_stake(game, sheet, number, seat, points, points)
        store(row.terms, AFTER_HOLDING, outlook)
        is_abbot = game.abbot_on[seat] == number
        if sort == CLOISTER:
            to_come = (count_unseen(game, MONASTERIES) + count_unseen(game, GARDENS)) * sheet.odds
            store(row.terms, AFTER_PROSPECTS, Abbey(is_abbot, to_come))
        else:
            store(row.terms, AFTER_PROSPECTS, joins(game, sheet, number, seat))
        if not is_abbot:
            _count_returns(sheet.tallies[seat], feature.figures[seat], outlook)
        if feature.owners >> seat & 1:
            _count_draws(sheet.tallies[seat], closers, growers)


@kernel
def _survey_field(game: Game, sheet: Sheet, number: int) -> None:
    field = game.features[number]
    likely = likely_yield(game, sheet, field, None)
    if not field.owners:
        sheet.free_points[FIELD] += max(0.0, likely - 3)
        sheet.best_free[FIELD] = max(sheet.best_free[FIELD], likely)
        return
    outlook = harvest(game, sheet, field)
    for seat in range(game.seats):
        if field.figures[seat]:
            row = _add_stake(game, sheet, number, seat, worth(game, number), likely)
            store(row.terms, AFTER_HOLDING, outlook)
            store(row.terms, AFTER_PROSPECTS, joins(game, sheet, number, seat))


@kernel
def _add_stake(game: Game, sheet: Sheet, number: int, seat: int, points: int, scale: float) -> Row:
    """Starts a row with the seat's `Holding`, and credits an owner with the points."""
    feature, sort = game.features[number], number // ROOM
    owns = feature.owners >> seat & 1 == 1
    sheet.points[seat] += points * owns
    sheet.tallies[seat].stakes[sort] += 1
    row = _add_row(sheet, sort, seat, scale)
    holding = Holding(
        worth=points,
        figures=feature.figures[seat],
        owns=owns,
        shares=owns and count_bits(feature.owners) > 1,
        majority=majority(game, feature, None, seat),
    )
    store(row.terms, AFTER_STANDING, holding)
    return row


@kernel
def _add_row(sheet: Sheet, net: int, seat: int, scale: float) -> Row:
    row = sheet.rows[sheet.row_count]
    sheet.row_count += 1
    row.net, row.seat, row.scale = net, seat, scale
    for term in range(AFTER_STANDING):
        row.terms[term] = sheet.standings[seat, term]
    return row


@kernel
def _standing(game: Game, seat: int) -> Standing:
    wait = (seat - game.mover) % game.seats
    turns = (game.tiles_left - wait + game.seats - 1) // game.seats
    rival_meeples = 0
    for rival in range(game.seats):
        rival_meeples += min(3, game.meeples[rival]) * (rival != seat)
    return Standing(
        turns_left=turns,
        lateness=2 / (2 + turns),
        moves_next=wait == 0,
        share_of_turns=1 / game.seats,
        meeples=game.meeples[seat],
        has_no_meeple=game.meeples[seat] == 0,
        rival_meeples=rival_meeples / (game.seats - 1),
        has_farmers=game.has_farmers,
    )


@kernel
def _supply(game: Game, sheet: Sheet, seat: int) -> Supply:
    tally = sheet.tallies[seat]
    rivals_returning = 0.0
    for rival in range(game.seats):
        rivals_returning += sheet.tallies[rival].returning_next * (rival != seat)
    scoring, growing = tally.scoring_tiles, tally.growing_tiles
    return Supply(
        has_one_meeple=game.meeples[seat] == 1,
        has_two_meeples=game.meeples[seat] == 2,
        has_abbot=game.has_abbots and game.abbot_on[seat] == NONE,
        has_last_turn=(game.mover + game.tiles_left - 1) % game.seats == seat,
        returning_next=tally.returning_next,
        returning_in_time=tally.returning_in_time,
        stranded=tally.stranded,
        farmers=tally.stakes[FIELD],
        cities=tally.stakes[CITY],
        roads=tally.stakes[ROAD],
        odds_to_score=count_unseen(game, (scoring[0], scoring[1])) * sheet.odds,
        odds_to_grow=count_unseen(game, (growing[0], growing[1])) * sheet.odds,
        rivals_returning_next=rivals_returning / (game.seats - 1),
    )


@kernel
def _pickings(game: Game, sheet: Sheet) -> Pickings:
    return Pickings(
        monasteries_to_come=count_unseen(game, MONASTERIES) / game.seats,
        gardens_to_come=count_unseen(game, GARDENS) * game.has_abbots / game.seats,
        free_city_points_next=sheet.free_points[CITY],
        best_free_city=sheet.best_free[CITY],
        free_road_points_next=sheet.free_points[ROAD],
        best_free_road=sheet.best_free[ROAD],
        best_free_field=sheet.best_free[FIELD],
        free_field_points=sheet.free_points[FIELD],
        tiles_left=game.tiles_left,
    )


@kernel
def _count_returns(tally: Tally, meeples: int, outlook: Prospects) -> None:
    tally.returning_next += meeples * outlook.odds_to_complete
    tally.returning_in_time += meeples * outlook.chance_to_close
    tally.stranded += meeples * (1 - outlook.chance_to_fill)


@kernel
def _count_draws(tally: Tally, closers: Tiles, growers: Tiles) -> None:
    for word in range(2):
        tally.scoring_tiles[word] |= closers[word]
        tally.growing_tiles[word] |= growers[word]


@kernel
def _clear(tally: Tally) -> None:
    tally.returning_next = tally.returning_in_time = tally.stranded = 0
    for sort in range(SORT_COUNT):
        tally.stakes[sort] = 0
    for word in range(2):
        tally.scoring_tiles[word] = tally.growing_tiles[word] = 0
