"""Carcassonne: placing meeples, and getting them back."""

import pytest

from meeplehall.games.carcassonne import PlaceMeeple, SkipMeeple, Spot
from meeplehall.games.carcassonne.events import (
    FeatureScored,
    MeeplePlaced,
    MeepleReturned,
    MeepleSkipped,
    TilePlaced,
)
from meeplehall.games.protocol import Phase, Turn
from tests.rules.refusing import illegal, not_your_turn
from tests.rules.tables import Carcassonne


def with_all_seven_out(then, **variant):
    """Seat 0 is to move, with a knight in the first tile's city, still open, and six monks."""
    game = Carcassonne("G U " + "B " * 12 + then, **variant)
    game.play("G", 0, -1, 90, meeple="N")
    game.play("U", 1, 0, 90)
    for y in range(1, 13):
        game.play("B", 0, y, meeple="C" if y % 2 else None)
    assert game.meeples_left == (0, 7)
    return game


def test_each_player_has_seven_meeples():
    assert Carcassonne(seats=5).meeples_left == (7, 7, 7, 7, 7)


def test_one_figure_may_go_on_any_free_feature_of_the_new_tile():
    game = Carcassonne("D B")
    game.lay("D", 1, 0)
    assert game.legal_moves() == [PlaceMeeple(Spot.N), PlaceMeeple(Spot.E), SkipMeeple()]
    game.put("N")
    assert game.meeples_left == (6, 7)
    with not_your_turn("the game waits for seat 1 to lay a tile"):
        game.put("E", seat=0)


def test_a_figure_is_optional():
    game = Carcassonne("D B")
    game.lay("D", 1, 0)
    game.move(SkipMeeple())
    assert (game.meeples_left, game.seen(MeepleSkipped)) == ((7, 7), [MeepleSkipped(0)])
    assert game.turn == Turn(Phase.PLACE_TILE, (1,))


@pytest.mark.parametrize("spot", ["E", "W"])
def test_any_spot_of_a_feature_names_it_as_the_tile_lies(spot):
    game = Carcassonne("U")
    game.play("U", 1, 0, 90, meeple=spot)
    assert game.outcome.scores == (2, 0)


@pytest.mark.parametrize("spot", ["N", "C"])
def test_a_spot_must_name_a_feature(spot):
    game = Carcassonne("U", farmers=True)
    game.lay("U", 1, 0, 90)
    with illegal(f"The spot {spot} names nothing on this tile. As it lies, it has a road at E, a"):
        game.put(spot)


def test_a_figure_cannot_join_another_players():
    game = Carcassonne("U D")
    game.play("U", 1, 0, 90, meeple="E")
    game.lay("D", -1, 0)
    with illegal("This road already has a figure, on the tile at (1, 0)."):
        game.put("W")


def test_a_figure_cannot_join_its_owners_other_figure():
    game = Carcassonne("G B D")
    game.play("G", 0, -1, 90, meeple="N")
    game.play("B", 0, 1)
    game.lay("D", 0, -2, 180)
    with illegal("This city already has a figure, on the tile at (0, -1)."):
        game.put("S")


def test_a_field_is_taken_even_if_it_meets_the_farmer_only_by_another_piece_of_the_new_tile():
    game = Carcassonne("U E A V", farmers=True)
    game.play("U", -1, 0, 90, meeple="NNW")  # A farmer north of the first tile's road.
    game.play("E", 0, 1, 180)
    game.play("A", 1, 1, 180)  # One field lies on both sides of its road.
    game.lay("V", 1, 0)  # Its outer field joins the farmer's to A's, which touches its inner one.
    with illegal("This field already has a figure, on the tile at (-1, 0)."):
        game.put("SSW")


def test_without_farmers_no_figure_goes_on_a_field():
    game = Carcassonne("B")
    game.lay("B", 0, 1)
    with illegal("This game is played without farmers, so no figure goes on a field."):
        game.put("NNW")


def test_the_turn_ends_by_itself_when_no_figure_can_be_placed():
    game = Carcassonne("U U B")
    game.play("U", 1, 0, 90, meeple="E")
    game.lay("U", 2, 0, 90)
    assert game.turn == Turn(Phase.PLACE_TILE, (0,))


def test_a_figure_may_go_on_a_feature_that_the_tile_completes_and_returns_at_once():
    game = Carcassonne("E")
    game.play("E", 0, -1, 180, meeple="S")
    assert (game.scores, game.meeples_left) == ((4, 0), (7, 7))
    happened = [type(event) for event in game.seen()[-4:]]
    assert happened == [TilePlaced, MeeplePlaced, FeatureScored, MeepleReturned]
    [returned] = game.seen(MeepleReturned)
    assert (returned.seat, returned.square, returned.recalled) == (0, (0, -1), False)


def test_a_player_with_no_figure_left_still_lays_tiles():
    game = with_all_seven_out("B B")
    game.lay("B", 0, 13)
    assert (game.turn, game.meeples_left) == (Turn(Phase.PLACE_TILE, (1,)), (0, 7))


def test_there_is_no_eighth_meeple_but_the_abbot_is_besides_the_seven():
    game = with_all_seven_out("B", abbots=True)
    game.lay("B", 0, 13)
    with illegal("All 7 of your meeples are on the board."):
        game.put("C")
    game.put("C", "ABBOT")
    assert len(game.position.board.figures) == 8


def test_a_figure_that_returns_cannot_be_used_in_the_same_turn():
    game = with_all_seven_out("D B")
    game.lay("D", 0, -2, 180)  # It closes the knight's city, and has a free road.
    assert (game.scores, game.meeples_left) == ((6, 0), (1, 7))
    assert game.turn == Turn(Phase.PLACE_TILE, (1,))
