"""What may become of one feature, judged by the unseen tiles that suit its gaps."""

from meeplehall_workers.bots.carcassonne.faces import CLOISTER, FIELD
from meeplehall_workers.bots.carcassonne.figures import worth
from meeplehall_workers.bots.carcassonne.game import (
    AROUND,
    ROOM,
    WORDS,
    Feature,
    Game,
    features_of,
    step,
)
from meeplehall_workers.bots.carcassonne.machine import count_bits, kernel, lowest_bit
from meeplehall_workers.bots.carcassonne.odds import (
    ALL_TILES,
    NO_TILES,
    Tiles,
    closing,
    count_unseen,
    fitting,
    joining,
    open_sides,
    union,
)
from meeplehall_workers.bots.carcassonne.terms import Harvest, Joins, Prospects, Sheet


@kernel
def reckon_chances(game: Game, sheet: Sheet) -> None:
    """Fills `chance` and `odds`, which hold until the next draw."""
    unseen = max(1, count_unseen(game, ALL_TILES))
    draws = game.tiles_left / game.seats
    sheet.odds = 1 / unseen
    missed = 1.0
    for count in range(unseen + 1):
        sheet.chance[count] = 1 - missed
        missed *= max(0.0, 1 - draws / max(1, unseen - count))


@kernel
def prospects(game: Game, sheet: Sheet, number: int) -> tuple[Prospects, Tiles, Tiles]:
    """Of a city, road or cloister, with the tiles that would complete it, and add to it."""
    feature, sort = game.features[number], number // ROOM
    gaps = sites_around(game, feature.square) if sort == CLOISTER else feature.gaps
    gap_count = count_bits(gaps)
    to_fill = to_close = worst = 1.0
    to_grow = effort = 0.0
    exposed = 0
    closers = growers = NO_TILES
    while gaps:
        site = lowest_bit(gaps)
        gaps &= gaps - 1
        fitters = fitting(game, site)
        closers = fitters if sort == CLOISTER else closing(game, site, sort)
        growers = union(growers, fitters)
        fit, close = count_unseen(game, fitters), count_unseen(game, closers)
        to_fill *= sheet.chance[fit]
        to_close *= sheet.chance[close]
        worst = min(worst, fit * sheet.odds)
        to_grow += fit * sheet.odds
        effort += 1 / (1 + close)
        exposed += open_sides(game, site)
    if (feature.open if sort == CLOISTER else gap_count) != 1:
        closers = NO_TILES
    outlook = Prospects(
        gaps=gap_count,
        open=feature.open,
        chance_to_fill=to_fill,
        chance_to_close=to_close,
        is_blocked=worst == 0,
        odds_to_complete=count_unseen(game, closers) * sheet.odds,
        odds_at_worst_gap=worst,
        odds_to_grow=to_grow,
        effort_to_close=effort,
        exposed_sides=exposed,
    )
    return outlook, closers, growers


@kernel
def harvest(game: Game, sheet: Sheet, field: Feature) -> Harvest:
    """Reads the `outlooks` of the cities."""
    cities = 0
    fillable = closable = claimed = closing_next = 0.0
    for word in range(WORDS):
        bordered = field.members[word] & ~game.complete_cities[word]
        while bordered:
            city = 64 * word + lowest_bit(bordered)
            bordered &= bordered - 1
            outlook = sheet.outlooks[city]
            cities += 1
            fillable += outlook.chance_to_fill
            closable += outlook.chance_to_close
            claimed += outlook.chance_to_close * (game.features[city].owners != 0)
            closing_next += outlook.odds_to_complete
    gaps, gaps_fillable, roomy = field.gaps, 0.0, 0
    while gaps:
        site = lowest_bit(gaps)
        gaps &= gaps - 1
        gaps_fillable += sheet.chance[count_unseen(game, fitting(game, site))]
        roomy += open_sides(game, site) == 3
    seats = farmers = 0
    for seat in range(game.seats):
        seats += field.figures[seat] > 0
        farmers += field.figures[seat]
    return Harvest(
        open_cities=cities,
        cities_fillable=fillable,
        cities_closable=closable,
        claimed_cities_closable=claimed,
        cities_closing_next=closing_next,
        gaps=count_bits(field.gaps),
        gaps_fillable=gaps_fillable,
        roomy_gaps=roomy,
        seats_farming=seats,
        other_farmers=farmers - 1,
    )


@kernel
def likely_yield(game: Game, sheet: Sheet, field: Feature, besides: Feature | None) -> float:
    """The points to expect of a field's cities, but for those that another field borders too."""
    cities = 0.0
    for word in range(WORDS):
        bordered = field.members[word]
        if besides is not None:
            bordered &= ~besides.members[word]
        cities += count_bits(bordered & game.complete_cities[word])
        bordered &= ~game.complete_cities[word]
        while bordered:
            cities += 0.6 * sheet.outlooks[64 * word + lowest_bit(bordered)].chance_to_close
            bordered &= bordered - 1
    return 3 * cities


@kernel
def joins(game: Game, sheet: Sheet, number: int, seat: int) -> Joins:
    """Looks at each feature of the same sort that shares a gap with this one."""
    feature, sort = game.features[number], number // ROOM
    before = majority(game, feature, None, seat)
    annex = capture = lose = share = win_back = reinforce = contest = 0.0
    for other_number in features_of(game, sort):
        other = game.features[other_number]
        if not feature.gaps & other.gaps or other_number == number:
            continue
        if sort == FIELD:
            points = likely_yield(game, sheet, other, feature)
        else:
            points = worth(game, other_number)
        if not (points or other.owners):
            continue
        joiners = _count_joiners(game, number, other_number)
        chance = sheet.chance[joiners]
        if not other.owners:
            annex += chance * points
            continue
        after = majority(game, feature, other, seat)
        if after >= 0 and not other.owners >> seat & 1:
            capture += chance * points
        if after < 0 <= before:
            lose = max(lose, chance)
        elif after == 0 < before:
            share = max(share, chance)
        elif before <= 0 <= after and after > before:
            win_back = max(win_back, chance)
        elif after > before:
            reinforce = max(reinforce, chance)
        if other.owners != feature.owners:
            contest = max(contest, joiners * sheet.odds)
    return Joins(annex, capture, lose, share, win_back, reinforce, contest)


@kernel
def majority(game: Game, feature: Feature, joined: Feature | None, seat: int) -> int:
    """How many more figures a seat has than any other, on one feature or on two together."""
    mine = most = 0
    for each in range(game.seats):
        figures = feature.figures[each] + (0 if joined is None else joined.figures[each])
        if each == seat:
            mine = figures
        else:
            most = max(most, figures)
    return mine - most


@kernel
def _count_joiners(game: Game, one: int, other: int) -> int:
    joiners = NO_TILES
    shared = game.features[one].gaps & game.features[other].gaps
    while shared:
        joiners = union(joiners, joining(game, lowest_bit(shared), one, other))
        shared &= shared - 1
    return count_unseen(game, joiners)


@kernel
def sites_around(game: Game, square: int) -> int:
    sites = 0
    for place in range(len(AROUND)):
        site = game.grid[step(square, AROUND[place])]
        sites |= 1 << site if site < 64 else 0
    return sites
