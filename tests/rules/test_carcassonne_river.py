"""Carcassonne: the river. The source has a road from north to east, and its water flows south."""

import pytest

from meeplehall.games.carcassonne import KINDS, PlacedTile, PlaceTile
from tests.rules.refusing import illegal
from tests.rules.tables import Carcassonne

MIDDLE = ["RB", "RC", "RD", "RE", "RF", "RG", "RH", "RI", "RJg", "RK"]


def draws(seed):
    game = Carcassonne(river=True, seed=seed)
    return [game.position.drawn, *game.state.pile]


def test_the_source_is_the_first_tile_and_flows_south():
    game = Carcassonne("RD", river=True)
    assert game.position.board.tiles == (PlacedTile("RA", 0, 0, 0),)
    assert game.legal_moves() == [PlaceTile(0, 1, 0), PlaceTile(0, 1, 180)]


def test_the_ten_middle_tiles_come_shuffled_then_the_lake_then_the_land_less_one_d():
    order = draws(seed=1)
    middle, lake, land = order[:10], order[10], order[11:]
    assert (sorted(middle), lake) == (MIDDLE, "RL")
    assert (len(land), land.count("D")) == (71, 3)
    assert not any(KINDS[kind].face.water for kind in land)
    assert middle != draws(seed=2)[:10]


def test_each_river_tile_extends_the_water():
    with illegal("A river tile must extend the river, but its water meets none here."):
        Carcassonne("RD", river=True).lay("RD", -1, 0)


def test_only_water_meets_water():
    with illegal("north edge of this tile is a field, but the tile at (0, 0) has a river there."):
        Carcassonne("B", river=True).lay("B", 0, 1)


@pytest.mark.parametrize(
    ("first_bend", "x", "onward", "back"),
    [(0, -1, 0, 270), (90, 1, 90, 180)],
    ids=["right", "left"],
)
def test_two_neighbouring_tiles_may_not_bend_the_same_way(first_bend, x, onward, back):
    game = Carcassonne("RG RJg", river=True)
    game.play("RG", 0, 1, first_bend)
    assert game.legal_moves() == [PlaceTile(x, 1, onward)]
    with illegal("The river bends at (0, 1), and may not bend the same way on the next tile."):
        game.lay("RJg", x, 1, back)


def test_a_wider_u_turn_is_allowed():
    game = Carcassonne("RG RD RJg RL", river=True)
    game.play("RG", 0, 1)
    game.play("RD", -1, 1, 90)
    game.play("RJg", -2, 1, 270)
    assert game.legal_moves() == [PlaceTile(-2, 0, 180)]


def test_figures_go_on_river_tiles_but_never_on_the_water():
    game = Carcassonne("RK", river=True)
    game.lay("RK", 0, 1)
    with illegal("No figure goes on the water."):
        game.put("S")
    game.put("E")
    assert game.outcome.scores == (1, 0)


def test_water_divides_fields():
    game = Carcassonne("RD RF RK", river=True, farmers=True)
    game.play("RD", 0, 1, meeple="ENE")
    game.play("RF", 0, 2, meeple="WNW")
    assert game.meeples_left == (6, 6)
    game.lay("RK", 0, 3)
    with illegal("This field already has a figure, on the tile at (0, 1)."):
        game.put("NNE")


def test_the_source_has_three_fields():
    game = Carcassonne("RD RF V", river=True, farmers=True)
    game.play("RD", 0, 1, meeple="ENE")  # The east bank.
    game.play("RF", 0, 2, meeple="WNW")  # The west bank.
    game.play("V", 1, 0, 90, meeple="NNW")  # Inside the bend of the source's road.
    assert len(game.outcome.events) == 3


def test_the_banks_meet_round_the_lake():
    game = Carcassonne("RD RF RL", river=True, farmers=True)
    game.play("RD", 0, 1, meeple="ENE")
    game.play("RF", 0, 2, meeple="WNW")
    game.play("RL", 0, 3)
    assert [field.owners for field in game.outcome.events] == [(0, 1)]
