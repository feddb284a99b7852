"""The terms for joins: what a seat would win or lose if a tile joined two features."""

from meeplehall_workers.bots.carcassonne.evaluation.buffer import TermBuffer
from meeplehall_workers.bots.carcassonne.evaluation.features import expected_field_points
from meeplehall_workers.bots.carcassonne.evaluation.terms import ContestTerms, JoinTerms
from meeplehall_workers.bots.carcassonne.rules.faces import FIELD
from meeplehall_workers.bots.carcassonne.rules.game import PER_SORT, Feature, Game
from meeplehall_workers.bots.carcassonne.rules.scoring import plain_worth
from meeplehall_workers.bots.carcassonne.rules.sets import (
    EMPTY,
    BitSet,
    common,
    has_any,
    pop,
    read,
    size,
    union,
    without,
)
from meeplehall_workers.bots.carcassonne.rules.tile_sets import (
    count_unseen,
    fitting,
    joining,
    open_sides,
)
from meeplehall_workers.bots.compiling import kernel


@kernel
def find_neighbours(game: Game, buffer: TermBuffer, number: int, beside_gaps: BitSet) -> None:
    """Lists in `neighbours` those of its sort that share a gap with a feature, or nearly do."""
    feature, sort = game.features[number], number // PER_SORT
    gaps = read(feature.gaps)
    buffer.neighbour_count = 0
    for index in range(buffer.live_count[sort]):
        other_number = buffer.live[sort, index]
        other = game.features[other_number]
        within_reach = union(gaps, beside_gaps) if other.owners else gaps
        if not has_any(common(read(other.gaps), within_reach)) or other_number == number:
            continue
        if sort == FIELD:
            points = expected_field_points(game, buffer, other, feature)
        else:
            points = plain_worth(game, other_number)
        if points or other.owners or has_any(without(read(other.gaps), gaps)):
            neighbour = buffer.neighbours[buffer.neighbour_count]
            buffer.neighbour_count += 1
            neighbour.number, neighbour.points = other_number, points
            neighbour.joiners = _count_joiners(game, number, other_number)


@kernel
def join_terms(game: Game, buffer: TermBuffer, number: int, seat: int) -> JoinTerms:
    """Sums up the `neighbours`."""
    feature = game.features[number]
    annex = capture = burden = doors = own = rival = points_near = 0.0
    rivals_near = 0
    for index in range(buffer.neighbour_count):
        neighbour = buffer.neighbours[index]
        other, chance = game.features[neighbour.number], buffer.chance[neighbour.joiners]
        is_own = other.owners >> seat & 1
        further_gaps = without(read(other.gaps), read(feature.gaps))
        if number // PER_SORT != FIELD:
            burden += chance * size(further_gaps)
        elif is_own:
            burden += chance * (expected_field_points(game, buffer, other, None) - neighbour.points)
        if not other.owners:
            annex += chance * neighbour.points
            doors += chance * has_any(further_gaps)
            continue
        own += chance * other.figures[seat]
        rival += chance * (other.figures[seat] - majority(game, other, None, seat))
        if not is_own and majority(game, feature, other, seat) >= 0:
            capture += chance * neighbour.points
        if not is_own and not neighbour.joiners:
            rivals_near += 1
            points_near += neighbour.points
    return JoinTerms(
        points_to_annex=annex,
        points_to_capture=capture,
        burden=burden,
        doors=doors,
        own_figures_to_come=own,
        rival_figures_to_come=rival,
        rivals_near=rivals_near,
        rival_points_near=points_near,
    )


@kernel
def contest_terms(game: Game, buffer: TermBuffer, number: int, seat: int) -> ContestTerms:
    """Picks out of the `neighbours` the likeliest join of each outcome.

    Of equal joins, or several shared gaps, it takes the first by number. A loaded game is numbered
    anew, so on rare boards its lead differs a little from that of the same game played on.
    """
    feature = game.features[number]
    before = majority(game, feature, None, seat)
    lose = share = win_back = reinforce = joiners = pattern = 0
    for index in range(buffer.neighbour_count):
        neighbour = buffer.neighbours[index]
        other = game.features[neighbour.number]
        if not (other.owners and neighbour.joiners):
            continue
        after = majority(game, feature, other, seat)
        if after < 0 <= before:
            lose = max(lose, neighbour.joiners)
        elif after == 0 < before:
            share = max(share, neighbour.joiners)
        elif after > before and before <= 0 <= after:
            win_back = max(win_back, neighbour.joiners)
        elif after > before:
            reinforce = max(reinforce, neighbour.joiners)
        if other.owners != feature.owners and neighbour.joiners > joiners:
            joiners = neighbour.joiners
            site, _ = pop(common(read(feature.gaps), read(other.gaps)))
            pattern = game.site_pattern[site]
    return ContestTerms(
        chance_to_lose=buffer.chance[lose],
        chance_to_share=buffer.chance[share],
        chance_to_win_back=buffer.chance[win_back],
        chance_to_reinforce=buffer.chance[reinforce],
        odds_to_lose_ground=max(lose, share) * buffer.odds,
        odds_of_contest=joiners * buffer.odds,
        joiners_among_fitters=joiners / max(1, joiners, count_unseen(game, fitting(pattern))),
        open_sides_at_contest=open_sides(pattern) * (joiners > 0),
    )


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
    """How many unseen tiles would join two features, at any of the `gaps` that they share."""
    joiners = EMPTY
    shared = common(read(game.features[one].gaps), read(game.features[other].gaps))
    while has_any(shared):
        site, shared = pop(shared)
        joiners = union(joiners, joining(game, site, one, other))
    return count_unseen(game, joiners)
