"""Carcassonne positions that a caller brings for advice."""

import random
from itertools import product

import pytest
from msgspec.structs import replace

from meeplehall.games.carcassonne import RULES, Board, Figure, Spot, Variant
from meeplehall.games.carcassonne.imagined import LaidTile, StandingFigure, imagined_view
from meeplehall.games.protocol import Phase
from tests.rules.refusing import invalid
from tests.rules.tables import Carcassonne


def tile(kind, x, y, rotation=0, at=None, seat=0, figure=Figure.MEEPLE):
    return LaidTile(kind, x, y, rotation, at and StandingFigure(seat, Spot(at), figure))


def imagine(board=None, scores=(0, 0), mover=0, drawn="V", discarded=(), **variant):
    board = [START] if board is None else board
    return imagined_view(Variant(**variant), board, scores, mover, drawn, discarded)


def retold(position, lots):
    """The position as a caller would bring it, with the tiles in any order."""
    board = [
        LaidTile(t.kind, t.x, t.y, t.rotation, m and StandingFigure(m.seat, m.at, m.figure))
        for t in position.board.tiles
        for m in [t.meeple]
    ]
    lots.shuffle(board)
    return imagined_view(
        position.variant, board, position.scores, position.mover, position.drawn, position.discarded
    )


def in_reading_order(position):
    tiles = sorted(position.board.tiles, key=lambda laid: laid.square)
    return replace(position, board=Board(tuple(tiles)))


START = tile("D", 0, 0)
SOURCE = tile("RA", 0, 0)
EIGHT_THIEVES = [tile("U" if x else "Ug", x, 0, 90, at="E") for x in range(8)]
TWO_ABBOTS = [tile("B", x, 0, at="C", figure=Figure.ABBOT) for x in (0, 1)]
WALLED_MONK = [
    tile("B", 0, 0, at="C"),
    *(tile("U", x, y, 90) for x in (-1, 0, 1) for y in (-1, 1)),
    *(tile("B", x, 0) for x in (-1, 1)),
]


@pytest.mark.parametrize(("farmers", "river", "abbots"), list(product([False, True], repeat=3)))
def test_every_position_of_real_play_is_accepted_and_gives_the_real_view(farmers, river, abbots):
    seed = farmers + 2 * river + 4 * abbots
    game = Carcassonne(seats=2 + seed % 4, seed=seed, farmers=farmers, river=river, abbots=abbots)
    lots = random.Random(seed)
    while game.turn:
        if game.turn.phase is Phase.PLACE_TILE:
            assert in_reading_order(retold(game.position, lots)) == in_reading_order(game.position)
        game.move(lots.choice(game.legal_moves()))


def test_a_river_that_was_played_is_accepted_however_it_winds():
    for seed in range(150):
        game, lots = Carcassonne(river=True, seed=seed), random.Random(seed)
        for _ in range(14):
            move = lots.choice(game.legal_moves())
            game.play(game.position.drawn, move.x, move.y, move.rotation)
        assert in_reading_order(retold(game.position, lots)) == in_reading_order(game.position)


def test_the_order_of_the_tiles_makes_no_difference():
    board = [START, tile("U", 1, 0, 90), tile("D", 2, 0), tile("B", 0, 1)]
    assert imagine(board) == imagine(board[::-1])
    assert imagine(board[::-1]).board.tiles[0].square == (0, 0)


def test_discarded_tiles_are_not_face_down():
    position = imagine([START, tile("E", 0, -1, 180)], discarded=["C"])
    assert (position.tiles_left, position.discarded) == (68, ("C",))


def test_a_board_may_lie_anywhere_and_lack_the_first_tile():
    position = imagine([tile("B", 500, -70)], drawn="B")
    assert {(move.x, move.y) for move in RULES.legal_moves(position)} == {
        (499, -70),
        (501, -70),
        (500, -71),
        (500, -69),
    }
    assert position.tiles_left == 70


def test_figures_may_share_a_feature_and_a_seat_may_have_all_seven_out():
    assert imagine(EIGHT_THIEVES[:7]).meeples_left(0) == 0


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ({"scores": [0]}, "Carcassonne seats 2 to 5, not 1."),
        ({"scores": [0] * 6}, "Carcassonne seats 2 to 5, not 6."),
        ({"scores": [0, -1]}, "Scores run from 0 to 10000, but seat 1 has -1."),
        ({"scores": [2**31 - 1, 0]}, "but seat 0 has 2147483647."),
        ({"mover": 2}, "The seat to move is 2, but with 2 scores the seats are 0 to 1."),
        ({"mover": -1}, "The seat to move is -1"),
        ({"board": [tile("D", 0, 0, at="N", seat=2)]}, "The seat of the figure at (0, 0) is 2"),
        ({"board": [tile("D", 0, 0, at="N", seat=-1)]}, "The seat of the figure at (0, 0) is -1"),
    ],
)
def test_seats_and_scores_must_be_possible(position, words):
    with invalid(words):
        imagine(**position)


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ({"board": [tile("Z", 0, 0)]}, "There is no tile of kind 'Z'."),
        ({"drawn": "Z"}, "There is no tile of kind 'Z'."),
        ({"discarded": ["Z"]}, "There is no tile of kind 'Z'."),
        ({"drawn": "RD"}, "RD is a river tile, but this game is played without the river."),
        ({"drawn": "C", "discarded": ["C"]}, "This game has 1 of tile C, but 2 are laid, drawn"),
        ({"discarded": ["D"] * 4}, "This game has 4 of tile D, but 5"),
        ({"discarded": ["D"] * 3, "river": True}, "drawn or discarded. The source replaces one."),
        ({"board": [START] * 100_000}, "This game has 72 tiles, but 100001 are laid"),
        ({"discarded": ["U"] * 82, "river": True}, "This game has 83 tiles, but 84 are laid"),
    ],
)
def test_the_tiles_must_come_out_of_one_box(position, words):
    with invalid(words):
        imagine(**position)


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ([], "The board is empty"),
        ([tile("D", 0, 0, 45)], "A rotation is 0, 90, 180 or 270 degrees, not 45."),
        ([tile("D", 2**31 - 1, 0)], "(2147483647, 0) is off the table"),
        ([START, tile("U", 0, 0)], "2 tiles lie at (0, 0), but a square holds one."),
        ([START, tile("B", 1, 1)], "more than one part: no chain of tiles joins (0, 0) to (1, 1)."),
        (
            [START, tile("B", 1, 0)],
            "The B at (1, 0) cannot lie there. The west edge of this tile is a field, "
            "but the tile at (0, 0) has a road there.",
        ),
        (
            [START, tile("U", 1, 0, 90), tile("B", 0, 1), tile("E", 1, 1)],
            "The E at (1, 1) cannot lie there. The north edge of this tile is a city",
        ),
    ],
)
def test_the_tiles_must_make_one_board(board, words):
    with invalid(words):
        imagine(board)


@pytest.mark.parametrize(
    ("river", "words"),
    [
        ([tile("RD", -1, 0)], "The RD at (-1, 0) cannot lie there. A river tile must extend"),
        ([tile("RG", 0, 1), tile("RJg", -1, 1, 270)], "may not bend the same way"),
        (
            [tile("RG", 0, 1), tile("RJg", -1, 1, 270), tile("RD", -1, 0)],
            "The RJg at (-1, 1) cannot lie there. The river bends at (0, 1)",
        ),
    ],
)
def test_the_river_must_be_one_stream_without_a_sharp_turn(river, words):
    with invalid(words):
        imagine([SOURCE, *river], river=True)


@pytest.mark.parametrize(
    ("board", "variant", "words"),
    [
        ([tile("D", 0, 0, at="C")], {}, "at (0, 0) cannot stand there. The spot C names nothing"),
        ([tile("D", 0, 0, at="SSE")], {}, "played without farmers"),
        ([tile("RA", 0, 0, at="S")], {"river": True}, "No figure goes on the water."),
        ([tile("Eg", 0, 0, at="C")], {"abbots": True}, "Only an abbot may stand on a garden."),
        ([tile("D", 0, 0, at="N", figure=Figure.ABBOT)], {"abbots": True}, "not on a city."),
        (TWO_ABBOTS[:1], {}, "played without abbots"),
        (TWO_ABBOTS, {"abbots": True}, "Seat 0 has 2 abbots on the board, but owns 1."),
        (EIGHT_THIEVES, {}, "Seat 0 has 8 meeples on the board, but owns 7."),
        ([START, tile("E", 0, -1, 180, at="S")], {}, "at (0, -1) stands on a completed city"),
        ([tile("A", 0, 0, at="S"), tile("A", 0, 1, 180)], {}, "stands on a completed road"),
        (WALLED_MONK, {}, "stands on a completed monastery"),
    ],
)
def test_each_figure_must_be_one_that_could_still_stand_there(board, variant, words):
    with invalid(words):
        imagine(board, **variant)


def test_the_drawn_tile_must_fit_somewhere():
    with invalid("The drawn C fits nowhere. List it as discarded, and draw again."):
        imagine([START, tile("E", 0, -1, 180)], drawn="C")
