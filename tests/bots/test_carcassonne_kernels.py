"""The kernels against the plain rules, which are the authority."""

from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from meeplehall.games.carcassonne import (
    RULES,
    Figure,
    Goods,
    Options,
    PlaceTile,
    Variant,
)
from meeplehall.games.carcassonne.expansions import figures_in
from meeplehall.games.carcassonne.pile import stacks
from meeplehall.games.carcassonne.tiles import face
from meeplehall.games.protocol import Phase
from meeplehall.refusals import Refusal
from meeplehall_workers.bots.carcassonne.evaluation.choices import Choices
from meeplehall_workers.bots.carcassonne.evaluation.evaluator import play
from meeplehall_workers.bots.carcassonne.evaluation.weights import read_weights
from meeplehall_workers.bots.carcassonne.rules.bits import count_bits, lowest_bit
from meeplehall_workers.bots.carcassonne.rules.faces import CITY, KIND_NAMES, NONE
from meeplehall_workers.bots.carcassonne.rules.game import (
    BOX,
    MOST_SITES,
    MOST_TILES,
    WORDS,
    Game,
    copy_game,
    square_at,
)
from meeplehall_workers.bots.carcassonne.rules.laying import list_placements
from meeplehall_workers.bots.carcassonne.rules.loading import load
from meeplehall_workers.bots.carcassonne.rules.scoring import final_scores
from meeplehall_workers.bots.carcassonne.rules.sets import (
    EMPTY,
    MOST_MEMBERS,
    has_any,
    only,
    pop,
    size,
    union,
)
from meeplehall_workers.bots.records import blank, layout
from tests.bots.carcassonne_games import (
    EXPANDED,
    ODD_EXPANSION_PILES,
    ODD_PILES,
    VARIANTS,
    WHOLE_BOX,
    deal,
    huddling,
    name_of,
    seats_for,
    states_of,
)

WEIGHTS = read_weights()


@cache
def looks(kind, rotation):
    shown = face(kind, rotation)
    return frozenset(
        (piece.kind, piece.spots, piece.shields, piece.inn, piece.goods) for piece in shown.pieces
    ), shown.water


def check_placements(game, kind, legal):
    room, squares = np.zeros(4 * MOST_SITES, np.uint16), game.site_square.tolist()
    count = list_placements(game, KIND_NAMES.index(kind), room)
    found = [(squares[each // 4], looks(kind, each % 4 * 90)) for each in room[:count].tolist()]
    assert len(found) == len(set(found))
    assert set(found) == {(square_at(move.x, move.y), looks(kind, move.rotation)) for move in legal}


def standings(game):
    seats = game.seats
    if_it_ended = np.zeros(seats)
    final_scores(game, if_it_ended)
    has_abbot = game.has_abbots & (game.abbot_on == NONE)
    extras = (int(game.big_meeples), int(game.builders), int(game.pigs))
    in_hand = [[bits >> seat & 1 for bits in extras] for seat in range(seats)]
    goods = game.goods.reshape(-1, len(Goods)).tolist()
    columns = game.scores, if_it_ended, game.meeples, has_abbot, in_hand, goods
    by_seat = [tuple(column[seat] for column in columns) for seat in range(seats)]
    return game.mover, game.is_second_turn, by_seat


def plain_standings(state):
    position, if_it_ended = state.position, RULES.score(state).scores

    def in_hand(seat, figure):
        return figure in figures_in(position.variant) and not position.squares_of(seat, figure)

    by_seat = [
        (
            points,
            if_it_ended[seat],
            position.meeples_left(seat),
            position.has_abbot(seat),
            [in_hand(seat, figure) for figure in (Figure.BIG_MEEPLE, Figure.BUILDER, Figure.PIG)],
            [position.goods_of(seat, kind) for kind in Goods],
        )
        for seat, points in enumerate(position.scores)
    ]
    return position.mover, position.is_second_turn, by_seat


def play_through_both(state, choose):
    """One kernel game is kept up turn by turn, beside one that is loaded anew for each.

    Gives the one that was kept up.
    """
    game = load(state.position)
    while (position := state.position).phase:
        choices, placements = Choices(position, WEIGHTS), RULES.legal_moves(position)
        check_placements(game, position.drawn, placements)
        check_placements(choices.game, position.drawn, placements)
        assert standings(choices.game) == standings(game)

        moves = [choose(placements)]
        state = RULES.play(state, position.mover, moves[0]).state
        if state.position.phase is Phase.PLACE_MEEPLE:
            legal = RULES.legal_moves(state.position)
            halfway = Choices(state.position, WEIGHTS)
            assert {move for (move,) in halfway.moves} == set(legal)
            moves.append(choose(legal))
            state = RULES.play(state, position.mover, moves[1]).state
            play(halfway.game, *halfway.turns[halfway.index_of((moves[1],))])
            assert standings(halfway.game) == plain_standings(state)

        _, laid_face, action = choices.turns[choices.index_of(tuple(moves))]
        game.tiles_left = position.tiles_left
        play(game, int(game.grid[square_at(moves[0].x, moves[0].y)]), laid_face, action)
        assert standings(game) == plain_standings(state)
    return game


def building(rng):
    """Huddles, and places a builder or a pig whenever it may."""
    huddle = huddling(rng)

    def choose(moves):
        joining = [m for m in moves if getattr(m, "figure", None) in (Figure.BUILDER, Figure.PIG)]
        return rng.choice(joining) if joining else huddle(moves)

    return choose


def outwards(east, south):
    def choose(moves):
        if not isinstance(moves[0], PlaceTile):
            return moves[0]
        return max(moves, key=lambda m: (east * m.x + south * m.y, -abs(south * m.x - east * m.y)))

    return choose


@pytest.mark.sampled(5)
@pytest.mark.parametrize("seats", RULES.seats)
@pytest.mark.parametrize("variant", VARIANTS, ids=name_of)
def test_kernels_play_as_the_plain_rules_do(variant, seats):
    seed = f"{variant} {seats}"
    play_through_both(deal(variant, seats, seed), huddling(Random(seed)))


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("variant", "seats"),
    [(variant, seats) for variant in EXPANDED for seats in (2, max(seats_for(variant)))],
    ids=lambda value: name_of(value) if isinstance(value, Variant) else None,
)
def test_kernels_play_the_expansions_as_the_plain_rules_do(variant, seats):
    seed = f"{variant} {seats}"
    play_through_both(deal(variant, seats, seed), building(Random(seed)))


@pytest.mark.sampled(3)
@pytest.mark.slow
@pytest.mark.parametrize("pile", ODD_EXPANSION_PILES)
def test_kernels_play_preset_piles_of_the_expansions_as_the_plain_rules_do(pile):
    state = deal(replace(WHOLE_BOX, river=False), 6, tiles=ODD_EXPANSION_PILES[pile])
    play_through_both(state, building(Random(pile)))


@pytest.mark.sampled(3)
@pytest.mark.parametrize("pile", ODD_PILES)
def test_kernels_play_preset_piles_as_the_plain_rules_do(pile):
    state = deal(Variant(True, "river" in pile, True), 5, tiles=ODD_PILES[pile])
    play_through_both(state, Random(pile).choice)


@pytest.mark.parametrize(("east", "south"), [(1, 0), (1, 1)])
def test_kernels_hold_the_longest_boards(east, south):
    state = deal(replace(WHOLE_BOX, river=False), 2, tiles=["L"] + ["X"] * (MOST_TILES - 2))
    game = play_through_both(state, outwards(east, south))
    assert game.tile_count == MOST_TILES
    assert south or game.site_count >= 2 * MOST_TILES + 2


@pytest.mark.slow
def test_kernels_hold_the_most_cities():
    state = deal(replace(WHOLE_BOX, river=False), 2, tiles=["ICg"] * (MOST_TILES - 1))
    game = play_through_both(state, outwards(1, 0))
    assert game.feature_count[CITY] > 64 * (WORDS - 1)


def test_no_game_has_more_tiles_than_the_kernels_hold():
    assert 1 + sum(map(len, stacks(WHOLE_BOX))) <= MOST_TILES == len(BOX) <= MOST_MEMBERS
    with pytest.raises(Refusal, match="at most"):
        RULES.check_options(Options(WHOLE_BOX, ("U",) * MOST_TILES))


def test_no_two_squares_within_reach_of_one_board_share_a_number():
    reach = MOST_TILES + 3
    near = [(x, y) for x, y in product(range(-reach, reach + 1), repeat=2) if x or y]
    assert all(square_at(x, y) != square_at(0, 0) for x, y in near if abs(x) + abs(y) <= reach)


def test_a_copy_of_a_game_has_every_field():
    game, copy = blank(Game), blank(Game)
    for name in layout(Game).names:
        game[name] = 1
    copy_game(copy, game)
    for name in layout(Game).names:
        in_use = slice(1) if name in ("facing", "features", "spare_sites") else slice(None)
        assert np.array_equal(np.ravel(copy[name])[in_use], np.ravel(game[name])[in_use]), name


def test_a_copy_of_a_small_board_leaves_nothing_of_a_larger_one_in_the_grid():
    states = list(states_of(deal(WHOLE_BOX, 2), Random(0).choice))
    small, copy = load(states[3].position), load(states[-1].position)
    copy_game(copy, small)
    assert np.array_equal(copy.grid, small.grid)


def test_a_set_gives_back_its_members_from_both_words():
    members, found = EMPTY, []
    for member in (127, 0, 64, 63, MOST_MEMBERS, 2 * MOST_MEMBERS):
        members = union(members, only(member))
    assert size(members) == 4
    while has_any(members):
        member, members = pop(members)
        found.append(member)
    assert found == [0, 63, 64, 127]


@pytest.mark.parametrize(
    ("bits", "count", "lowest"), [(1, 1, 0), (0b101100, 3, 2), (-1, 64, 0), (-(2**63), 1, 63)]
)
def test_bits_are_counted_in_all_64_places(bits, count, lowest):
    assert (count_bits(bits), lowest_bit(bits)) == (count, lowest)
