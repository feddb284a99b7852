"""Carcassonne: the box, and drawing and laying tiles."""

from collections import Counter

import pytest

from meeplehall.games.carcassonne import KINDS, RULES, PlacedTile, PlaceTile, SkipMeeple, Variant
from meeplehall.games.carcassonne.events import BoardSetUp, TileDiscarded, TileDrawn, TilePlaced
from meeplehall.games.protocol import Phase, Turn
from tests.rules.refusing import illegal, invalid, not_your_turn, wrong_phase
from tests.rules.tables import Carcassonne


def test_two_to_five_play():
    assert list(RULES.seats) == [2, 3, 4, 5]


def test_the_box_holds_72_land_tiles_and_12_river_tiles():
    has_water = Counter(bool(kind.face.water) for kind in KINDS.values() for _ in range(kind.count))
    assert has_water == {False: 72, True: 12}


def test_one_of_the_four_d_tiles_starts_the_game_and_the_other_71_are_drawn():
    game = Carcassonne()
    assert game.seen()[0] == BoardSetUp(None, Variant(), PlacedTile("D", 0, 0, 0), tiles_left=71)
    to_lay = [game.position.drawn, *game.state.pile]
    assert (len(to_lay), to_lay.count("D")) == (71, 3)


def test_farmers_the_river_and_abbots_are_off_unless_chosen():
    assert Variant() == Variant(farmers=False, river=False, abbots=False)


def test_each_game_is_shuffled_anew():
    assert Carcassonne(seed=1).state.pile != Carcassonne(seed=2).state.pile


def test_the_drawn_tile_is_shown_to_all_and_the_pile_to_nobody():
    one, other = Carcassonne("U B C"), Carcassonne("U X A")
    assert one.seen(TileDrawn) == [TileDrawn(0, "U", tiles_left=2)]
    for viewer in (0, 1, None):
        assert one.view(viewer).drawn == "U"
        assert (one.view(viewer), one.seen(by=viewer)) == (
            other.view(viewer),
            other.seen(by=viewer),
        )


def test_turns_go_round_the_table():
    game = Carcassonne("U U U", seats=3, first_seat=2)
    for x in (1, 2, 3):
        game.play("U", x, 0, 90)
    assert [laid.seat for laid in game.seen(TilePlaced)] == [2, 0, 1]


def test_only_the_mover_lays_the_tile():
    with not_your_turn("You are in seat 1; the game waits for seat 0 to lay a tile."):
        Carcassonne("B").lay("B", 0, 1, seat=1)


def test_the_tile_comes_first_and_then_the_figure():
    game = Carcassonne("B B")
    with wrong_phase("It is time to lay a tile, not to decide on a figure."):
        game.move(SkipMeeple())
    game.lay("B", 0, 1)
    assert game.turn == Turn(Phase.PLACE_MEEPLE, (0,))
    with wrong_phase("It is time to decide on a figure, not to lay a tile."):
        game.move(PlaceTile(0, 2, 0))


@pytest.mark.parametrize(("x", "y"), [(0, 2), (1, 1), (2**31 - 1, -(2**31))])
def test_a_tile_goes_edge_to_edge_with_another(x, y):
    with illegal(f"A tile goes beside another, but no tile touches ({x}, {y})."):
        Carcassonne("B").lay("B", x, y)


def test_a_tile_cannot_cover_another():
    with illegal("A tile already lies at (0, 0)."):
        Carcassonne("D").lay("D", 0, 0)


def test_touching_edges_must_be_alike():
    with illegal("The south edge of this tile is a road, but the tile at (0, 0) has a city there."):
        Carcassonne("U").lay("U", 0, -1)


def test_every_touching_edge_must_be_alike_not_just_one():
    game = Carcassonne("U B E")
    game.play("U", 1, 0, 90)
    game.play("B", 0, 1)
    with illegal("The west edge of this tile is a city, but the tile at (0, 1) has a field there."):
        game.lay("E", 1, 1, 270)


def test_x_grows_east_y_grows_south_and_tiles_turn_clockwise():
    # V's road runs from south to west before it is turned.
    assert Carcassonne("V").legal_moves() == [
        PlaceTile(-1, 0, 180),
        PlaceTile(-1, 0, 270),
        PlaceTile(0, 1, 0),
        PlaceTile(0, 1, 270),
        PlaceTile(1, 0, 0),
        PlaceTile(1, 0, 90),
    ]


def test_rotations_that_look_alike_are_all_legal():
    assert Carcassonne("B").legal_moves() == [PlaceTile(0, 1, turn) for turn in (0, 90, 180, 270)]


@pytest.mark.parametrize("rotation", [-90, 1, 45, 360])
def test_a_rotation_is_a_number_of_quarter_turns_in_degrees(rotation):
    with invalid(f"A rotation is 0, 90, 180 or 270 degrees, not {rotation}."):
        Carcassonne("B").lay("B", 0, 1, rotation)


def test_leaving_a_hole_is_legal():
    game = Carcassonne("U U B B B B B")
    game.play("U", 1, 0, 90)
    game.play("U", -1, 0, 90)
    for x, y in [(1, 1), (1, 2), (0, 2), (-1, 2), (-1, 1)]:
        game.play("B", x, y)
    assert len(game.position.board.tiles) == 8
    assert (0, 1) not in game.position.board.tile_at


def test_a_tile_that_fits_nowhere_leaves_the_game_and_the_same_player_draws_again():
    game = Carcassonne("E C C B")
    game.play("E", 0, -1, 180)  # No city is open now, and C is all city.
    assert game.seen((TileDrawn, TileDiscarded))[1:] == [
        TileDrawn(1, "C", tiles_left=2),
        TileDiscarded(1, "C"),
        TileDrawn(1, "C", tiles_left=1),
        TileDiscarded(1, "C"),
        TileDrawn(1, "B", tiles_left=0),
    ]
    assert (game.turn, game.position.discarded) == (Turn(Phase.PLACE_TILE, (1,)), ("C", "C"))


def test_the_game_ends_with_the_whole_turn_of_the_last_tile():
    game = Carcassonne("E")
    game.lay("E", 0, -1, 180)
    game.put("S")
    assert (game.turn, game.scores, game.legal_moves()) == (None, (4, 0), [])
    with wrong_phase("The last move of this game has been made."):
        game.move(PlaceTile(0, 1, 0))


def test_the_game_also_ends_if_the_last_tile_fits_nowhere():
    game = Carcassonne("E C")
    game.play("E", 0, -1, 180)
    assert (game.turn, game.position.discarded) == (None, ("C",))


@pytest.mark.parametrize("tiles", ["", "RD"])
def test_a_preset_order_with_no_tile_to_lay_is_over_at_once(tiles):
    game = Carcassonne(tiles)
    assert (game.turn, game.outcome.scores) == (None, (0, 0))


def test_a_preset_order_has_up_to_83_tiles_of_any_known_kinds():
    assert Carcassonne("X " * 83).position.tiles_left == 82
    with invalid("A preset order has 83 tiles at most, not 84."):
        Carcassonne("X " * 84)
    with invalid("There is no tile of kind 'Z'. The kinds are A, B, C"):
        Carcassonne("U Z")
