"""Finding a good turn quickly, from what placements gained in earlier lines of the same search.

Most of the board is alike in every line, and there a placement gains about what it did before.
So only those with new surroundings are weighed, and the few that used to be the best.
"""

from typing import Annotated

from meeplehall_workers.bots.carcassonne.evaluation import (
    MOST_PLACEMENTS,
    Judge,
    evaluate,
    weigh_placement,
)
from meeplehall_workers.bots.carcassonne.faces import CLOISTER, FIELD
from meeplehall_workers.bots.carcassonne.figures import worth
from meeplehall_workers.bots.carcassonne.game import (
    BESIDE,
    MOST_SITES,
    SORT_COUNT,
    Game,
    features_of,
    step,
)
from meeplehall_workers.bots.carcassonne.laying import list_placements
from meeplehall_workers.bots.carcassonne.machine import kernel, lowest_bit
from meeplehall_workers.bots.carcassonne.prospects import reckon_chances, sites_around
from meeplehall_workers.bots.carcassonne.records import Array, Real

SLOTS = 1 << 17
RETRIED = 2
DOUBT = 0.7
"""A placement is not weighed again if it used to gain this much less than the best so far."""


class Hunch:
    key: Annotated[int, "i4"]
    gain: Real


class Hunches:
    table: Annotated[list[Hunch], Hunch, SLOTS]
    # The rest is working space.
    surroundings: Annotated[Array, "i8", MOST_SITES]
    gains: Annotated[Array, "f4", MOST_PLACEMENTS]


@kernel
def weigh_likely_turns(judge: Judge, hunches: Hunches, game: Game, kind: int) -> None:
    """Like `evaluation.weigh_turns`, but lists only turns that may be the best."""
    reckon_chances(game, judge.sheet)
    _hash_surroundings(game, hunches.surroundings)
    judge.turn_count = 0
    mover = game.mover
    game.mover = (mover + 1) % game.seats
    idle = evaluate(judge, game, mover)
    game.mover = mover

    best = -1e9
    count = list_placements(game, kind, judge.placements)
    for index in range(count):
        key = _key(game, hunches, kind, judge.placements[index])
        hunch = hunches.table[key & (SLOTS - 1)]
        if hunch.key == key >> 32:
            hunches.gains[index] = hunch.gain
        else:
            best = max(best, _weigh(judge, hunches, game, kind, index, idle))
    for _ in range(min(count, RETRIED)):
        likeliest = 0
        for index in range(count):
            if hunches.gains[index] > hunches.gains[likeliest]:
                likeliest = index
        if hunches.gains[likeliest] < best - DOUBT:
            break
        best = max(best, _weigh(judge, hunches, game, kind, likeliest, idle))


@kernel
def _weigh(judge: Judge, hunches: Hunches, game: Game, kind: int, index: int, idle: float) -> float:
    """Weighs one of the `placements`, notes its gain in the `table`, and strikes it off `gains`."""
    gain = weigh_placement(judge, game, kind, judge.placements[index]) - idle
    key = _key(game, hunches, kind, judge.placements[index])
    hunch = hunches.table[key & (SLOTS - 1)]
    hunch.key, hunch.gain = key >> 32, gain
    hunches.gains[index] = -2e9
    return gain


@kernel
def _key(game: Game, hunches: Hunches, kind: int, placement: int) -> int:
    site, turns = placement >> 2, placement & 3
    key = _mix(hunches.surroundings[site], game.site_square[site] << 16 | game.site_pattern[site])
    return _mix(key, kind << 8 | turns << 6 | game.mover << 2 | min(2, game.meeples[game.mover]))


@kernel
def _hash_surroundings(game: Game, surroundings: Array) -> None:
    """Adds up, for each site, a hash of each feature that a tile there would help or hinder."""
    for site in range(game.site_count):
        surroundings[site] = 0
    for sort in range(SORT_COUNT):
        for number in features_of(game, sort):
            feature = game.features[number]
            sites = feature.gaps
            if feature.owners and sort != FIELD:
                sites = sites_around(game, feature.square) if sort == CLOISTER else sites
                sites |= _sites_beside(game, sites)
            if sites:
                looks = _mix(worth(game, number), feature.open << 8 | feature.owners << 2 | sort)
                while sites:
                    surroundings[lowest_bit(sites)] += looks
                    sites &= sites - 1


@kernel
def _sites_beside(game: Game, sites: int) -> int:
    beside = 0
    while sites:
        square = game.site_square[lowest_bit(sites)]
        sites &= sites - 1
        for side in range(4):
            site = game.grid[step(square, BESIDE[side])]
            beside |= 1 << site if site < 64 else 0
    return beside


@kernel
def _mix(key: int, more: int) -> int:
    key = (key * 0x2545F4914F6CDD1D + more + 1) * 0x5851F42D4C957F2D
    return key ^ (key >> 29)
