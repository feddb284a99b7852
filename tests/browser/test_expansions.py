"""Inns and Cathedrals, and Traders and Builders, at a desk by keyboard and on a phone by touch."""

import pytest
from playwright.sync_api import expect

from meeplehall.web.tiles import FIGURE_POINTS
from tests.support.playing import start_game
from tests.support.waiting import eventually

BOTH = {"innsAndCathedrals": True, "tradersAndBuilders": True}
RULES = """query($id: ID!) {
  game(id: $id) { ... on CarcassonneGame { rules { innsAndCathedrals tradersAndBuilders } } }
}"""


def tick(visitor, label):
    visitor.touch(visitor.page.get_by_role("checkbox", name=label))


def point_on_the_last_tile(visitor, selector):
    """The middle of what is drawn there, from 0 to 100 across the tile."""
    thing, tile = (visitor.all(each).last.bounding_box() for each in (selector, ".tile"))
    x, y = (
        (thing[axis] + thing[size] / 2 - tile[axis]) / tile[size]
        for axis, size in [("x", "width"), ("y", "height")]
    )
    return pytest.approx(100 * complex(x, y), abs=2)


def test_a_game_with_each_new_figure_a_second_turn_and_goods(visit, service):
    people = [service.guest("Ada"), service.guest("Bo")]
    tiles = ["IPg", "TO", "U", "B", "A", "ICg", "A", "IA"]
    rules = BOTH | {"farmers": True, "abbots": True, "tiles": tiles}
    game = start_game(people, "Carcassonne", rules)
    ada = visit(f"game/{game['id']}", person=people[0])
    bo = visit(f"game/{game['id']}", person=people[1], phone=True)

    def lay(visitor, x, y, rotation=0):
        person = people[visitor is bo]
        eventually(lambda: person.look(game)["phase"] == "PLACE_TILE")
        laid = person.do("PlaceTile", gameId=game["id"], x=x, y=y, rotation=rotation)
        visitor.sees_version(laid["version"])
        visitor.awaits_turn()

    def arrow_to(claim):
        for _ in range(ada.all(".spot").count()):
            ada.keys("ArrowRight")
            ada.page.evaluate("new Promise((resolve) => setTimeout(resolve))")
            if ada.all(".dock p").inner_text() == claim:
                return
        raise AssertionError(f"The arrows do not reach {claim}.")

    def holds(seat, label):
        expect(
            bo.all(f".scorer.seat-{seat}").get_by_role("img", name=label, exact=True)
        ).to_be_visible()

    holds(0, "Left: 7 meeples, big meeple, abbot, builder, and pig")
    lay(ada, 1, 0)
    ada.tab_to(".viewport")
    arrow_to("Road (meeple)")
    ada.keys("f")
    ada.sees("Road (big meeple)", ".dock p")
    ada.keys("Enter")
    holds(0, "Left: 7 meeples, abbot, builder, and pig")

    lay(bo, 0, -1, 90)
    bo.touch(bo.all(".spot[aria-label='Field (meeple)']").first)
    bo.press("Claim")

    lay(ada, 2, 0, 90)
    arrow_to("Road (builder)")
    ada.keys("Enter")

    lay(bo, 1, -1)
    expect(bo.all(".figure-picker .button")).to_have_count(4)
    assert bo.fits_the_screen()
    bo.press("pig")
    bo.sees("Field (pig)", ".dock p")
    assert bo.all(".tile").last.bounding_box()["width"] >= 110, "There is room for a finger."
    bo.press("Claim")

    lay(ada, 3, 0, 90)
    ada.keys("n")
    ada.sees("Your turn · second turn", ".status")
    bo.sees("Waiting for Ada · second turn", ".status")

    lay(ada, 0, -2)
    *_, garden, field = FIGURE_POINTS["ICg"]
    assert point_on_the_last_tile(ada, ".spot[aria-label^=Field]") == field
    arrow_to("Garden (abbot)")
    ada.keys("Enter")
    holds(0, "Wine \N{MULTIPLICATION SIGN}1")
    holds(1, "Wine \N{MULTIPLICATION SIGN}0")
    expect(bo.all(".status h1")).to_have_text("Your turn")
    assert point_on_the_last_tile(bo, ".figure") == garden
    expect(bo.all(".last-move b")).to_have_text(["2", "1", "1"])

    lay(bo, -1, 0, 270)
    bo.touch(bo.all(".spot[aria-label='Monastery (meeple)']"))
    bo.press("big meeple")
    bo.press("Claim")
    holds(0, "Left: 7 meeples, big meeple, builder, and pig")

    lay(ada, 0, -3)
    arrow_to("City (meeple)")
    ada.keys("Enter")

    for line in [
        "Ada's builder earned a second turn.",
        "Ada took goods: Wine \N{MULTIPLICATION SIGN}1.",
        "Bo claimed: Monastery (big meeple).",
        "Road: +10 for Ada (5 tiles, inn)",
        "Field, at the end: +4 for Bo (1 complete city, pig)",
        "City, at the end: +0 for Ada (2 tiles, cathedral, unfinished)",
        "Wine, the most with 1: +10 for Ada",
    ]:
        ada.sees(line, ".log")
    ada.press("City, at the end: +0 for Ada")
    ada.sees("2 tiles \N{MULTIPLICATION SIGN} 0 = 0", ".sum")
    ada.sees("With a cathedral, it pays nothing unless complete.", ".score-check")
    expect(bo.all(".result tr", has_text="Wine").locator("td")).to_have_text(
        ["10\N{MULTIPLICATION SIGN}1", "0"]
    )
    assert bo.fits_the_screen()


def test_only_inns_and_cathedrals_offers_a_sixth_seat(visit, service):
    host = service.guest("Ada")
    ada = visit(person=host, phone=True)
    tick(ada, "Abbots")
    ada.press("Play with friends", ada.region("Carcassonne"))
    expect(ada.page.get_by_role("checkbox", name="Abbots: one more")).to_be_checked()
    seats = ada.page.get_by_label("Players").first
    expect(seats.locator("option")).to_have_text(["2", "3", "4", "5"])
    tick(ada, "Inns and Cathedrals")
    seats.select_option("6")
    tick(ada, "Inns and Cathedrals")
    expect(seats).to_have_value("5")

    tick(ada, "Inns and Cathedrals")
    seats.select_option("6")
    ada.press("Open the table")
    game = host.look(ada.game)
    for name in ["Bo", "Cy", "Di", "Ed", "Flo"]:
        service.guest(name).do("JoinGame", inviteCode=game["inviteCode"])
    expect(ada.all(".scorer")).to_have_count(6)
    colors = ada.all(".scorer .pawn path").evaluate_all(
        "all => all.map((it) => getComputedStyle(it).fill)"
    )
    assert len(set(colors)) == 6
    expect(ada.all(".goods")).to_have_count(0)
    assert ada.fits_the_screen()

    counts = ada.all(".tiles-left li").all_text_contents()
    assert sum(int(count[1:]) for count in counts) == host.look(game)["tilesLeft"]


def test_a_quick_match_has_the_options_that_are_ticked(visit, service):
    people = [service.guest("Ada"), service.guest("Bo")]
    ada, bo = (visit(person=person) for person in people)
    for visitor in (ada, bo):
        tick(visitor, "Inns and Cathedrals")
        tick(visitor, "Traders and Builders")
        visitor.press("Quick match", visitor.region("Carcassonne"))
    assert ada.game == bo.game
    assert people[0].ask(RULES, **ada.game)["rules"] == BOTH
