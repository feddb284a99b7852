"""Carcassonne: abbots and gardens."""

import pytest

from meeplehall.games.carcassonne import Figure, PlaceMeeple, RecallAbbot, SkipMeeple, Spot
from meeplehall.games.carcassonne.events import MeepleReturned
from meeplehall.games.protocol import Phase, Turn
from tests.rules.refusing import illegal
from tests.rules.tables import Carcassonne


def with_an_abbot_out(then):
    """Seat 0 is to move. Its abbot is in a monastery at (0, 1) that has two neighbours."""
    game = Carcassonne("B U " + then, abbots=True)
    game.play("B", 0, 1, abbot=True)
    game.play("U", 1, 0, 90)
    return game


def test_a_monastery_takes_a_meeple_or_the_abbot():
    game = Carcassonne("B", abbots=True)
    game.lay("B", 0, 1)
    assert game.legal_moves() == [
        PlaceMeeple(Spot.C, Figure.MEEPLE),
        PlaceMeeple(Spot.C, Figure.ABBOT),
        SkipMeeple(),
    ]


@pytest.mark.parametrize(("spot", "feature"), [("N", "city"), ("E", "road"), ("SSE", "field")])
def test_the_abbot_stands_only_on_a_monastery_or_a_garden(spot, feature):
    game = Carcassonne("D", abbots=True, farmers=True)
    game.lay("D", 1, 0)
    with illegal(f"The abbot stands on a monastery or a garden, not on a {feature}."):
        game.put(spot, "ABBOT")


def test_only_the_abbot_stands_on_a_garden_which_scores_like_a_monastery():
    game = Carcassonne("Ug", abbots=True)
    game.lay("Ug", 1, 0, 90)
    with illegal("Only an abbot may stand on a garden."):
        game.put("C")
    game.put("C", "ABBOT")
    assert game.outcome.scores == (2, 0)


def test_each_player_has_one_abbot():
    game = with_an_abbot_out("B")
    assert (game.position.has_abbot(0), game.position.has_abbot(1)) == (False, True)
    game.lay("B", 0, 2)
    with illegal("Your abbot is already on the board."):
        game.put("C", "ABBOT")


def test_a_recalled_abbot_scores_1_and_1_a_neighbour_the_new_tile_included():
    game = with_an_abbot_out("B")
    game.lay("B", 0, 2)
    game.recall()
    assert game.scores == game.outcome.scores == (4, 0)
    assert [returned.recalled for returned in game.seen(MeepleReturned)] == [True]


def test_recalling_takes_the_place_of_a_figure_and_frees_the_abbot_for_a_later_turn():
    game = with_an_abbot_out("U U B")
    game.lay("U", 2, 0, 90)
    game.recall()
    assert (game.scores, game.turn) == ((3, 0), Turn(Phase.PLACE_TILE, (1,)))
    game.play("U", 3, 0, 90)
    game.play("B", 3, 1, abbot=True)
    assert game.outcome.scores == (6, 0)


def test_what_the_tile_completes_scores_in_the_turn_of_a_recall_too():
    game = Carcassonne("B G E", abbots=True)
    game.play("B", 0, 1, abbot=True)
    game.play("G", 0, -1, 90, meeple="N")
    game.lay("E", 0, -2, 180)
    assert game.legal_moves() == [RecallAbbot(), SkipMeeple()]
    game.recall()
    assert game.scores == (2, 6)


def test_only_its_owner_recalls_an_abbot():
    game = Carcassonne("B U", abbots=True)
    game.play("B", 0, 1, abbot=True)
    game.lay("U", 1, 0, 90)
    with illegal("Your abbot is not on the board."):
        game.recall()


def test_the_abbot_cannot_be_recalled_from_a_garden_that_the_tile_completes_and_scores_9():
    game = Carcassonne("U Eg U B B B E B", abbots=True)
    game.play("U", 1, 0, 90)
    game.play("Eg", 0, 1, 180, abbot=True)
    game.play("U", -1, 0, 90)
    for x, y in [(1, 1), (-1, 1), (1, 2)]:
        game.play("B", x, y)
    game.play("E", 0, 2)
    game.lay("B", -1, 2)
    with illegal("This tile completes your abbot's garden, so it scores as usual."):
        game.recall()
    game.put("C")
    assert (game.scores, game.position.has_abbot(1)) == ((0, 9), True)


def test_without_abbots_a_garden_is_nothing():
    game = Carcassonne("Ug")
    game.lay("Ug", 1, 0, 90)
    assert game.legal_moves() == [PlaceMeeple(Spot.E), SkipMeeple()]
    assert not game.position.has_abbot(0)
    with illegal("This game is played without abbots."):
        game.put("C", "ABBOT")
    with illegal("This game is played without abbots."):
        game.recall()
