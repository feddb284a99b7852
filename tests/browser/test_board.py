"""Carcassonne's board: making a move, the view, and what fits on a screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.haste import Haste
from tests.browser.tables import EVERYTHING, button, sees_all_of, sit
from tests.support.playing import SHORT_PILE, make_a_move, play_on, start_game
from tests.support.waiting import eventually

COORDINATES = re.compile(r"-?\d+, -?\d+")


def tile_size(visitor):
    return visitor.all(".tile").last.bounding_box()["width"]


def pinch(phone, *gaps):
    x, y, width, height = phone.all(".viewport").bounding_box().values()
    screen = phone.page.context.new_cdp_session(phone.page)
    steps = ["touchStart", *["touchMove"] * (len(gaps) - 1), "touchEnd"]
    for step, gap in zip(steps, [*gaps, 0], strict=True):
        fingers = [
            {"x": x + width / 2 + side * gap, "y": y + height / 2} for side in (-1, 1) if gap
        ]
        screen.send("Input.dispatchTouchEvent", {"type": step, "touchPoints": fingers})


def test_a_city_is_laid_claimed_scored_and_shown(people, visit):
    ada = sit(visit, people[0], start_game(people, "Carcassonne", {"tiles": ["E", "U", "V"]}))
    ada.sees("2 tiles left")
    expect(ada.all(".legal")).to_have_count(2)
    ada.press("Square (0, 1)")
    expect(ada.all(".legal .picture")).to_have_css("rotate", "90deg")
    ada.press("Rotate")
    expect(ada.all(".legal .picture")).to_have_css("rotate", "180deg")
    ada.press("Square (0, -1)")
    expect(ada.all("main")).not_to_contain_text(COORDINATES)
    ada.press("Lay tile")
    ada.press("City (meeple)")

    # The tile is upside down, so the figure stands near the edge that it shares with the first.
    spot, tile = ada.all(".spot").bounding_box(), ada.all(".tile").last.bounding_box()
    assert spot["y"] > tile["y"] + tile["height"] / 2
    ada.press("Claim")

    for _ in ("live", "after a reload"):
        expect(ada.all(".board-tools .award")).to_contain_text("+4")
        expect(ada.all(".cutout")).to_have_count(2)
        expect(ada.all(".last-move")).to_have_text("1")
        mark, tile = ada.all(".last-move b").bounding_box(), ada.all(".tile").last.bounding_box()
        assert mark["x"] + mark["width"] < tile["x"] + tile["width"] / 8, "It hides no feature."
        expect(ada.all(".score")).to_have_text(["4", "0"])
        expect(ada.all(".runner").first).to_have_css("--step", "4")
        expect(ada.all("main")).not_to_contain_text(COORDINATES)
        ada.reload()


def test_a_hint_sets_up_a_whole_turn_against_a_bot_and_the_tiles_left_add_up(visit):
    ada = visit()
    ada.press("Play a bot", ada.region("Carcassonne"))
    ada.touch(ada.all(".tiles-left summary"))
    counts = ada.all(".tiles-left li").all_text_contents()
    assert sum(int(count[1:]) for count in counts) == 70
    ada.press("Hint")
    hint = ada.all(".hint").inner_text()
    assert not COORDINATES.search(hint)
    ada.press("Lay tile")
    if "(meeple)" in hint:
        ada.press("Claim")
        ada.sees("claimed", ".log")


def test_no_press_on_the_board_makes_a_move_and_the_keys_need_no_focus(people, visit):
    ada = sit(visit, people[0], start_game(people, "Carcassonne", {"tiles": ["E", "U", "V"]}))
    haste = Haste(ada)
    ada.keys("ArrowLeft")
    expect(button(ada, "Square (0, 1)")).to_have_attribute("aria-pressed", "true")
    ada.press("Hint")  # It can only be to complete the city, and claim it.
    hinted = button(ada, "Square (0, -1)")
    expect(hinted).to_have_attribute("aria-pressed", "true")
    ada.keys("ArrowLeft")
    expect(hinted.locator(".icon")).to_be_visible()
    hinted.dblclick()
    assert haste.mutations == []

    def lay_the_tile():
        ada.keys("Enter")
        expect(ada.all(".spot[aria-pressed=true]")).to_be_visible()
        ada.awaits_turn()
        with haste.at_once():
            ada.keys("Enter")

    haste.hold("n", until=lay_the_tile)
    ada.all(".spot[aria-pressed=true]").dblclick()
    assert haste.mutations == ["PlaceTile"]
    ada.keys("Enter")
    ada.sees("City: +4 for Ada", ".log")


def test_the_board_stays_where_it_was_panned_and_zoomed(people, visit):
    game = start_game(people, "Carcassonne", {"tiles": SHORT_PILE})
    bo = sit(visit, people[1], game)
    first = bo.all(".tile").first

    def changes_the_view(action):
        before = bo.all(".landscape").get_attribute("style")
        action()
        expect(bo.all(".landscape")).not_to_have_attribute("style", before)

    def drag():
        x, y, *_ = first.bounding_box().values()
        bo.page.mouse.move(x, y)
        bo.page.mouse.down()
        bo.page.mouse.move(x - 60, y - 40)
        bo.page.mouse.up()

    bo.press("Zoom out")
    expect(bo.all(".landscape.automatic")).to_have_count(0)
    changes_the_view(drag)
    changes_the_view(lambda: bo.page.mouse.wheel(0, 100))
    changes_the_view(lambda: bo.keys("Shift+ArrowLeft"))
    changes_the_view(lambda: bo.keys("+"))

    where = first.bounding_box()
    bo.sees_version(make_a_move(people[0], game)["version"])
    assert first.bounding_box() == where
    expect(bo.all(".viewport")).to_be_focused()
    changes_the_view(lambda: bo.press("Show everything"))


def test_the_figure_step_zooms_in_after_a_pinch_and_then_gives_the_view_back(people, visit):
    game = start_game(people, "Carcassonne", EVERYTHING | {"tiles": ["X", "U", "B", "V"]})
    phone = sit(visit, people[0], game, phone=True)
    sees_all_of(phone, ".legal")
    usual = tile_size(phone)
    pinch(phone, 150, 120, 90, 60)
    eventually(lambda: tile_size(phone) < 0.6 * usual)
    expect(phone.all(".legal[aria-pressed=true]")).to_have_count(0)
    phone.keys(*["Shift+ArrowLeft"] * 6, "ArrowRight")
    expect(phone.all(".legal[aria-pressed=true]")).to_have_count(1)
    pinched = phone.all(".landscape").get_attribute("style")

    def zooms_to_the_spots():
        eventually(lambda: phone.all(".spot").first.bounding_box()["width"] >= 40)
        sees_all_of(phone, ".spot")

    phone.press("Lay tile")
    expect(phone.all(".spot")).to_have_count(8)
    zooms_to_the_spots()
    phone.press("No meeple")
    expect(phone.all(".landscape")).to_have_attribute("style", pinched)

    play_on(people, game, until=lambda game: len(game["board"]) == 4)
    zooms_to_the_spots()
    phone.press("Show everything")
    eventually(lambda: tile_size(phone) < 100)
    phone.press("Back to the close-up")
    zooms_to_the_spots()


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "desk"])
def test_six_seats_leave_every_name_square_and_button_in_sight(service, visit, phone):
    names = ["Ada", "Guest 4821", "Guest 4822", "Bartholomew the Great", "Twin", "Twin"]
    people = [service.guest(name) for name in names]
    rules = EVERYTHING | {"tiles": ["B", "TA", "IM", "X", "TO", "V", "L", "U"]}
    game = start_game(people, "Carcassonne", rules, turnSeconds=600, bankSeconds=300)
    people[0].do("PlaceTile", gameId=game["id"], x=0, y=1, rotation=0)
    people[0].do("PlaceMeeple", gameId=game["id"], at="C", figure="ABBOT")
    play_on(people, game, until=lambda game: game["activeSeats"] == [0])

    ada = sit(visit, people[0], game, phone=phone)
    expect(ada.all(".scorer .name")).to_have_text([*names[:4], "Twin 1", "Twin 2"])
    is_cut = "names => names.some((name) => name.scrollWidth > name.clientWidth)"
    assert not ada.all(".scorer bdi").evaluate_all(is_cut)
    sees_all_of(ada, ".scorer, .legal, .zoom .button, .dock .button")
    assert ada.all(".viewport").bounding_box()["height"] > 220
    ada.touch(ada.all(".legal").first)
    ada.press("Lay tile")
    expect(button(ada, "Recall abbot")).to_be_visible()
    sees_all_of(ada, ".scorer, .spot, .dock .button")
    assert ada.fits_the_screen()

    if phone:
        ada.page.set_viewport_size({"width": 667, "height": 375})
        ada.all(".dock").scroll_into_view_if_needed()
        sees_all_of(ada, ".spot, .dock .button")
