"""The simulations against the plain rules, which are the authority."""

import copy
import pickle
import random
import re
from collections import Counter
from itertools import islice, product
from random import Random

import pytest
from msgspec.structs import replace

from meeplehall.games import carcassonne, parade
from meeplehall.games.carcassonne import Figure, PlaceMeeple, PlaceTile, Spot, Variant
from meeplehall.games.carcassonne.tiles import LAKE, RIVER_TILES
from meeplehall.games.chance import Chance
from meeplehall.games.protocol import Phase
from meeplehall.lab import Refusal, samples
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

CARCASSONNE, PARADE = carcassonne.RULES, parade.RULES


def parade_opening(seats, seed=0):
    state = PARADE.start(parade.Options(), seats, 1, Chance(bytes([seed]), "lab")).state
    return PARADE.view(state, 1)


OPENINGS = {"parade": parade_opening(3), "carcassonne": deal(WHOLE_BOX, 3).position}
both_games = pytest.mark.parametrize("view", OPENINGS.values(), ids=OPENINGS)


def comparable(state):
    """Without what a simulation does not keep: a score sheet, and a mover during the discards."""
    if isinstance(state, carcassonne.State):
        return replace(state, payments=())
    return replace(state, mover=0) if state.plays_left == 0 else state


def follow(rules, game, choose):
    """Plays a simulation to its end beside the plain rules, and yields each view on the way."""
    state = game.state()
    while True:
        assert comparable(game.state()) == comparable(state)
        outcome = rules.score(state)
        assert (game.scores(), game.winners()) == (outcome.scores, outcome.winners)
        if game.mover is None:
            assert rules.turn(state) is None
            assert game.moves() == []
            return
        view = rules.view(state, game.mover)
        legal = rules.legal_moves(view)
        assert game.mover in rules.turn(state).seats
        assert Counter(game.moves()) == Counter(legal)
        yield view
        move = choose(legal)
        state = rules.play(state, game.mover, move).state
        game.play(move)


@pytest.mark.parametrize("seats", PARADE.seats)
def test_parade_follows_the_plain_rules_from_every_view(seats):
    for seed in range(2):
        game = next(samples(parade_opening(seats, seed), seed))
        for view in follow(PARADE, game, Random(seed).choice):
            sample = next(samples(view, seed))
            if len(view.turn.seats) in (1, seats) and min(view.hand_sizes) >= 4:
                assert sample.view(view.seat) == view
            state = sample.state()
            cards = [*state.deck, *state.parade, *sum(state.hands + state.collected, ())]
            assert sorted(cards) == sorted(parade.ALL_CARDS)
            if view.plays_left is not None:
                assert list(follow(PARADE, sample, Random(seed).choice))


@pytest.mark.sampled(4)
@pytest.mark.parametrize("variant", VARIANTS + EXPANDED, ids=name_of)
def test_carcassonne_follows_the_plain_rules_from_any_view(variant):
    rng = Random(name_of(variant))
    game = next(samples(deal(variant, rng.choice(seats_for(variant))).position, 0))
    views = list(follow(CARCASSONNE, game, huddling(rng)))
    for view in rng.sample(views, 6):
        assert next(samples(view)).view(0) == view
    for view in views[-13:-11]:
        assert list(follow(CARCASSONNE, next(samples(view, 1)), huddling(rng)))


@pytest.mark.parametrize("tiles", [*ODD_PILES.values(), *ODD_EXPANSION_PILES.values()])
def test_a_game_with_a_preset_pile_is_played_on_with_tiles_of_the_box(tiles):
    start = deal(replace(WHOLE_BOX, river=False), 2, tiles=tiles[:24])
    states = list(states_of(start, huddling(Random(0))))
    view = states[len(states) // 2 - 1].position
    game = next(samples(view, 0))
    assert game.view(0) == view
    assert list(follow(CARCASSONNE, game, huddling(Random(0))))


def test_a_sampled_pile_holds_the_unseen_tiles_with_the_river_on_top():
    state = deal(WHOLE_BOX, 2)
    piles = [game.state().pile for game in islice(samples(state.position, 0), 20)]
    assert len(set(piles)) == 20
    for pile in piles:
        assert sorted(pile) == sorted(state.pile)
        assert pile.index(LAKE) == state.pile.index(LAKE)
        assert set(pile[: pile.index(LAKE)]) < set(RIVER_TILES)


def test_each_unseen_card_is_as_likely_as_the_next_to_be_in_a_hand():
    games = islice(samples(parade_opening(2), 0), 2200)
    held = Counter(card for game in games for card in game.state().hands[0])
    assert len(held) == 55
    assert 150 < min(held.values()) < max(held.values()) < 250


@both_games
def test_a_game_played_out_is_over_and_scored_as_the_plain_rules_score_it(view):
    rules = PARADE if isinstance(view, parade.View) else CARCASSONNE
    start, endings = next(samples(view, 0)), set()
    for _ in range(10):
        game = start.copy()
        game.play_out()
        assert game.mover is rules.turn(game.state()) is None
        assert game.scores() == rules.score(game.state()).scores
        assert all(game.lead(seat) >= 0 for seat in game.winners())
        assert min(map(game.lead, range(3))) == min(game.scores()) - max(game.scores())
        endings.add(game.state())
    assert len(endings) == 10


@both_games
@pytest.mark.parametrize(
    "copied",
    [lambda game: game.copy(), copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))],
)
def test_a_copy_is_the_same_game_and_changes_alone(view, copied):
    game = next(samples(view, 0))
    before, twin = game.state(), copied(game)
    assert twin.state() == before
    twin.play_out()
    assert game.state() == before != twin.state()


@both_games
@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy])
def test_each_copy_is_played_out_with_new_luck(view, copied):
    game = next(samples(view, 0))
    one, other = copied(game), copied(game)
    one.play_out()
    other.play_out()
    assert one.state() != other.state()


@both_games
def test_a_seed_or_else_the_random_module_fixes_samples_and_playouts(view):
    def ending(seed):
        game = next(samples(view, seed))
        game.play_out()
        return game.state()

    assert ending(1) == ending(1) != ending(2)
    random.seed(0)
    first, second = ending(None), ending(None)
    random.seed(0)
    assert ending(None) == first != second


def check_same_answers(rules, game, moves):
    """Each move is made as the plain rules make it, or refused in their words."""
    state = game.state()
    for move in moves:
        trial = game.copy()
        try:
            expected = rules.play(state, game.mover or 0, move).state
        except Refusal as refusal:
            with pytest.raises(Refusal, match=f"^{re.escape(refusal.message)}$"):
                trial.play(move)
            assert trial.state() == state
        else:
            trial.play(move)
            assert trial.scores() == rules.score(expected).scores


def test_carcassonne_takes_and_refuses_the_moves_that_the_plain_rules_do():
    figures = [PlaceMeeple(*pair) for pair in product(Spot, Figure)]
    figures += [carcassonne.SkipMeeple(), carcassonne.RecallAbbot()]
    game, rng = next(samples(deal(WHOLE_BOX, 2).position, 0)), Random(0)
    while game.mover is not None:
        move = huddling(rng)(game.moves())
        tiles = [PlaceTile(rng.randint(-4, 4), rng.randint(-4, 4), 90) for _ in range(2)]
        if isinstance(move, PlaceTile):
            # Each of these is the same square of the kernels' grid, which wraps round.
            tiles += [replace(move, x=move.x + far) for far in (2**14, 2**31, 2**64)]
            tiles += [replace(move, rotation=rotation) for rotation in (-90, 1, 360)]
        if rng.random() < 0.15:
            check_same_answers(CARCASSONNE, game, tiles + rng.sample(figures, 25))
        game.play(move)
    check_same_answers(CARCASSONNE, game, [PlaceTile(0, 1, 0), *figures[-3:]])


def test_parade_takes_and_refuses_the_moves_that_the_plain_rules_do():
    game, stranger = next(samples(parade_opening(2), 0)), parade.Card(parade.Color.RED, 11)
    while True:
        cards = [*game.state().hands[0][:2], *game.state().hands[1][-2:], stranger]
        discards = [pair for size in (0, 1, 2) for pair in product(cards, repeat=size)]
        moves = [*map(parade.PlayCard, cards), *map(parade.DiscardCards, discards)]
        check_same_answers(PARADE, game, moves)
        if game.mover is None:
            break
        game.play(game.moves()[0])


@both_games
@pytest.mark.parametrize(
    "move",
    [
        None,
        3,
        "N",
        parade.PlayCard(None),
        parade.PlayCard([]),
        parade.DiscardCards(5),
        PlaceTile(0.5, 1, 0),
        PlaceTile("0", None, []),
        PlaceMeeple("up", "dragon"),
    ],
    ids=repr,
)
def test_what_is_no_move_is_refused_and_changes_nothing(view, move):
    game = next(samples(view, 0))
    before = game.state()
    with pytest.raises(Refusal):
        game.play(move)
    assert game.state() == before


@both_games
@pytest.mark.parametrize("seat", [-1, 3, None, "0"])
def test_a_seat_that_is_not_at_the_table_is_refused(view, seat):
    game = next(samples(view, 0))
    for method in (game.lead, game.view):
        with pytest.raises(Refusal, match="The seats are 0 to 2"):
            method(seat)


def with_tiles(*tiles, **changes):
    board = carcassonne.Board(tuple(carcassonne.PlacedTile(*tile) for tile in tiles))
    return replace(deal(Variant(), 2).position, board=board, **{"drawn": "U"} | changes)


def meeple(seat, at, figure=Figure.MEEPLE):
    return carcassonne.PlacedMeeple(seat, carcassonne.FeatureKind.ROAD, at, figure)


START, CARDS = ("D", 0, 0, 0), parade_opening(2)
BAD_VIEWS = [
    (deal(Variant(), 2), "not a State"),
    (with_tiles(), "A board has 1 to"),
    (with_tiles(*(("U", 0, y, 0) for y in range(200))), "A board has 1 to"),
    (with_tiles(START, START), "already lies"),
    (with_tiles(START, ("U", 5, 5, 0)), "no tile touches"),
    (with_tiles(START, ("C", 1, 0, 0)), "is a city"),
    (with_tiles(("D", 2**40, 0, 0)), "x and y run"),
    (with_tiles(("D", 2**70, 0, 0)), "malformed"),
    (with_tiles(("D", 0, 0, 45)), "A rotation is"),
    (with_tiles(("?", 0, 0, 0)), "no tile of kind"),
    (with_tiles(("IA", 0, 0, 0)), "which this game is without"),
    (with_tiles(("C", 0, 0, 0)), "fits nowhere"),
    (with_tiles((*START, meeple(7, Spot.E))), "names 7"),
    (with_tiles((*START, meeple(0, Spot.C))), "names nothing"),
    (with_tiles((*START, meeple(0, Spot.SSE))), "without farmers"),
    (with_tiles((*START, meeple(0, Spot.E, Figure.ABBOT))), "without abbots"),
    (with_tiles(*(("U", 0, y, 0, meeple(0, Spot.N)) for y in range(8))), "but owns 7"),
    (with_tiles(("A", 0, 0, 0, meeple(0, Spot.S)), ("A", 0, 1, 180)), "on a completed road"),
    (
        with_tiles((*START, meeple(0, Spot.E, Figure.BUILDER)), variant=WHOLE_BOX),
        "cannot stand there",
    ),
    (with_tiles(START, mover=-1), "names -1"),
    (with_tiles(START, mover=0.5), "malformed"),
    (with_tiles(START, scores=(0,) * 9), "2 to 5, not 9"),
    (with_tiles(START, scores=(0, 2**62)), "Scores run"),
    (with_tiles(START, tiles_left=-1), "No pile"),
    (with_tiles(START, drawn=""), "no tile of kind"),
    (with_tiles(START, drawn=None), "is to be placed"),
    (with_tiles(START, phase=None), "is to be placed"),
    (replace(CARDS, seat=None), "a seat that is to move"),
    (replace(CARDS, seat=0), "a seat that is to move"),
    (replace(CARDS, collected=((),)), "at a table of 1"),
    (replace(CARDS, collected=((),) * 7), "seats 2 to 6"),
    (replace(CARDS, parade=CARDS.hand), "given twice"),
    (replace(CARDS, hand=CARDS.hand[:4]), "holds 5 cards"),
    (replace(CARDS, plays_left=-1), "plays left"),
    (replace(CARDS, hand=("red 1",) * 5), "malformed"),
]


@pytest.mark.parametrize(("view", "cause"), BAD_VIEWS, ids=[cause for _, cause in BAD_VIEWS])
def test_an_impossible_view_is_refused_with_the_cause(view, cause):
    with pytest.raises(Refusal, match=cause):
        samples(view)


def test_a_figure_stays_on_what_the_last_tile_completed_until_the_turn_ends():
    tiles = ("A", 0, 0, 0, meeple(0, Spot.S)), ("A", 0, 1, 180)
    game = next(samples(with_tiles(*tiles, drawn=None, phase=Phase.PLACE_MEEPLE)))
    game.play(carcassonne.SkipMeeple())
    assert game.view(0).scores == (2, 0)


def test_a_board_may_be_as_long_as_the_box_allows_and_lie_anywhere():
    view = with_tiles(*(("U", 999_000, -y, 0) for y in range(120)), tiles_left=70)
    game = next(samples(view, 0))
    assert list(follow(CARCASSONNE, game, northmost))


def northmost(moves):
    return min(moves, key=lambda move: getattr(move, "y", 0))
