"""The terms of a seat as a whole, from its `SeatTotals` and from what lies unclaimed."""

from meeplehall_workers.bots.carcassonne.evaluation.buffer import (
    SeatTotals,
    TermBuffer,
    write_terms,
)
from meeplehall_workers.bots.carcassonne.evaluation.terms import (
    CommonTerms,
    CompletionTerms,
    SeatTerms,
    UnclaimedTerms,
)
from meeplehall_workers.bots.carcassonne.rules.faces import CITY, CLOISTER, FIELD, NONE, ROAD
from meeplehall_workers.bots.carcassonne.rules.game import SORT_COUNT, Game
from meeplehall_workers.bots.carcassonne.rules.sets import (
    BitSet,
    add_to,
    common,
    read,
)
from meeplehall_workers.bots.carcassonne.rules.sites import gaps_of
from meeplehall_workers.bots.carcassonne.rules.tile_sets import (
    GARDENS,
    MONASTERIES,
    count_unseen,
)
from meeplehall_workers.bots.compiling import kernel


@kernel
def start_totals(game: Game, buffer: TermBuffer) -> None:
    """Writes each seat's common terms and gaps in `seat_totals`, and clears the sums."""
    for seat in range(game.seats):
        totals = buffer.seat_totals[seat]
        write_terms(totals.common_terms, _common_terms(game, seat))
        totals.returning_next = totals.returning_in_time = totals.stranded = 0
        totals.odds_of_second_turn = totals.builder_returning = 0
        for sort in range(SORT_COUNT):
            totals.stakes[sort] = 0
        for word in range(2):
            totals.gaps[word] = totals.double_gaps[word] = 0
            totals.scoring_tiles[word] = totals.growing_tiles[word] = 0
    for sort in (CITY, ROAD, CLOISTER):
        for index in range(buffer.live_count[sort]):
            number = buffer.live[sort, index]
            if game.features[number].owners:
                _add_gaps(game, buffer, number)


@kernel
def add_returns(totals: SeatTotals, meeples: int, completion: CompletionTerms) -> None:
    """Adds how many of these meeples are expected back next turn, in time, and never."""
    totals.returning_next += meeples * completion.odds_to_complete
    totals.returning_in_time += meeples * completion.chance_to_close
    totals.stranded += meeples * (1 - completion.chance_to_fill)


@kernel
def add_draws(totals: SeatTotals, closers: BitSet, growers: BitSet) -> None:
    """Adds a feature's tiles to `scoring_tiles` and `growing_tiles`."""
    add_to(totals.scoring_tiles, closers)
    add_to(totals.growing_tiles, growers)


@kernel
def _add_gaps(game: Game, buffer: TermBuffer, number: int) -> None:
    """Adds a feature's gaps to the `seat_totals` of its owners."""
    gaps = gaps_of(game, number)
    for seat in range(game.seats):
        if game.features[number].owners >> seat & 1:
            totals = buffer.seat_totals[seat]
            add_to(totals.double_gaps, common(read(totals.gaps), gaps))
            add_to(totals.gaps, gaps)


@kernel
def meeples_in_hand(game: Game, seat: int) -> int:
    """Big or small."""
    meeples: int = game.meeples[seat] + (game.big_meeples >> seat & 1)
    return meeples


@kernel
def _common_terms(game: Game, seat: int) -> CommonTerms:
    wait = (seat - game.mover) % game.seats
    turns = (game.tiles_left - wait + game.seats - 1) // game.seats
    rival_meeples = 0
    for rival in range(game.seats):
        rival_meeples += min(3, meeples_in_hand(game, rival)) * (rival != seat)
    return CommonTerms(
        turns_left=turns,
        lateness=2 / (2 + turns),
        moves_next=wait == 0,
        share_of_turns=1 / game.seats,
        meeples=meeples_in_hand(game, seat),
        has_no_meeple=meeples_in_hand(game, seat) == 0,
        rival_meeples=rival_meeples / (game.seats - 1),
        has_farmers=game.has_farmers,
    )


@kernel
def seat_terms(game: Game, buffer: TermBuffer, seat: int) -> SeatTerms:
    """Reads the `seat_totals`, once every stake has been added to them."""
    totals = buffer.seat_totals[seat]
    rivals_returning = 0.0
    for rival in range(game.seats):
        rivals_returning += buffer.seat_totals[rival].returning_next * (rival != seat)
    return SeatTerms(
        has_one_meeple=meeples_in_hand(game, seat) == 1,
        has_two_meeples=meeples_in_hand(game, seat) == 2,
        has_abbot=game.has_abbots and game.abbot_on[seat] == NONE,
        has_last_turn=(game.mover + game.tiles_left - 1) % game.seats == seat,
        returning_next=totals.returning_next,
        returning_in_time=totals.returning_in_time,
        stranded=totals.stranded,
        farmers=totals.stakes[FIELD],
        cities=totals.stakes[CITY],
        roads=totals.stakes[ROAD],
        odds_to_score=count_unseen(game, read(totals.scoring_tiles)) * buffer.odds,
        odds_to_grow=count_unseen(game, read(totals.growing_tiles)) * buffer.odds,
        rivals_returning_next=rivals_returning / (game.seats - 1),
    )


@kernel
def unclaimed_terms(game: Game, buffer: TermBuffer) -> UnclaimedTerms:
    """Reads `free_points` and `best_free`."""
    return UnclaimedTerms(
        monasteries_to_come=count_unseen(game, MONASTERIES) / game.seats,
        gardens_to_come=count_unseen(game, GARDENS) * game.has_abbots / game.seats,
        free_city_points_next=buffer.free_points[CITY],
        best_free_city=buffer.best_free[CITY],
        free_road_points_next=buffer.free_points[ROAD],
        best_free_road=buffer.best_free[ROAD],
        best_free_field=buffer.best_free[FIELD],
        free_field_points=buffer.free_points[FIELD],
        tiles_left=game.tiles_left,
    )
