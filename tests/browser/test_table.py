"""All that happens around a game's moves."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.playing import SHORT_PILE, make_a_move, once, play_on, start_game
from tests.support.waiting import eventually


@pytest.fixture
def people(chromium, service):
    return [service.guest("Ada"), service.guest("Bo")]


def sit(visit, person, game, **options):
    visitor = visit(f"game/{game['id']}", person=person, **options)
    expect(visitor.all(".seat").first).to_be_visible()
    return visitor


def test_a_hint_is_played_and_taken_back_by_vote_while_a_spectator_watches(people, visit):
    game = start_game(people, visibility="UNLISTED")
    ada, watcher = sit(visit, people[0], game), sit(visit, None, game)
    watcher.sees("watching", ".status")
    watcher.sees("away", ".collection.seat-1")
    expect(watcher.all(".hand")).to_have_count(0)
    bo = sit(visit, people[1], game, phone=True)
    expect(watcher.all(".collection.seat-1")).not_to_contain_text("away")

    ada.press("Hint")
    ada.sees("Expected lead", ".hint")
    ada.press("Play card")
    watcher.sees("Ada played", ".log")

    ada.press("Take back")
    bo.press("Refuse")
    ada.sees("Bo said no to taking back.")
    ada.press("Take back")
    bo.press("Agree")
    ada.awaits_turn()
    watcher.sees("Ada took back a turn.")
    expect(watcher.all(".log")).not_to_contain_text("Ada played")


def test_the_clock_counts_down_by_the_servers_time(people, visit):
    ada = sit(visit, people[0], start_game(people, turnSeconds=3600))
    expect(ada.all(".clock")).to_have_text(re.compile(r"^5\d:\d\d$"))
    expect(ada.all(".clock")).not_to_have_text(ada.all(".clock").inner_text())

    ada.page.clock.install(time="2001-01-01")
    ada.reload()
    expect(ada.all(".clock")).to_have_text(re.compile(r"^5\d:\d\d$"))


def test_a_forfeit_ends_the_game_and_both_agree_on_a_rematch(people, visit):
    ada = sit(visit, people[0], start_game(people, turnSeconds=1, onTimeout="FORFEIT"))
    ada.sees("The game ended on time.")
    ada.sees("Bo wins", ".status")

    game = start_game(people)
    ada.go(f"game/{game['id']}")
    bo = sit(visit, people[1], game)
    ada.press("Resign")
    ada.press("Resign", ada.all("dialog"))
    bo.sees("You win!")
    bo.press("Rematch")
    bo.sees("Held for Ada")
    ada.sees("Bo challenges you")
    ada.press("Rematch")
    for visitor in (ada, bo):
        expect(visitor.all(".actions")).to_be_visible()
    assert ada.game == bo.game != {"id": game["id"]}


@pytest.mark.parametrize(
    ("kind", "rules"), [("Parade", {}), ("Carcassonne", {"tiles": SHORT_PILE})]
)
def test_a_replay_goes_through_the_turns_and_reviews_each(people, visit, kind, rules):
    game = start_game(people, kind, rules, visibility="UNLISTED")
    play_on(people, game, moves=6)
    people[1].do("Resign", gameId=game["id"])
    end = once(people[0], game, status="FINISHED")

    watcher = sit(visit, None, game)
    watcher.press("Replay")
    watcher.press("Review this game")
    expect(watcher.all(".chart")).to_be_visible()
    watcher.sees_version(game["version"])
    watcher.press("Next turn")
    watcher.sees(re.compile("(Best|Good|Doubtful|Mistake) Ada"), ".verdict")
    watcher.tab_to("[type=range]")
    watcher.keys("ArrowRight")
    watcher.sees(re.compile("(Best|Good|Doubtful|Mistake) Bo"), ".verdict")
    watcher.keys("End")
    watcher.sees_version(end["version"])


def test_a_city_is_laid_claimed_scored_and_shown(people, visit):
    ada = sit(visit, people[0], start_game(people, "Carcassonne", {"tiles": ["E", "U", "V"]}))
    ada.sees("2 tiles left")
    expect(ada.all(".legal")).to_have_count(2)
    ada.press("Square (0, 1)")
    ada.sees("At (0, 1), turned 90°.")
    ada.press("Rotate")
    ada.sees("At (0, 1), turned 180°.")
    ada.press("Square (0, -1)")
    ada.press("Lay tile")
    ada.press("City (meeple)")

    # The tile is upside down, so the figure stands near the edge that it shares with the first.
    spot, tile = ada.all(".spot").bounding_box(), ada.all(".tile").last.bounding_box()
    assert spot["y"] > tile["y"] + tile["height"] / 2
    ada.press("Claim")

    for _ in ("live", "after a reload"):
        expect(ada.all(".award")).to_contain_text("+4")
        expect(ada.all(".scored")).to_have_count(2)
        expect(ada.all(".last-move")).to_have_text("1")
        expect(ada.all(".score")).to_have_text(["4", "0"])
        expect(ada.all(".runner").first).to_have_css("--step", "4")
        ada.press("City: +4 for Ada")
        ada.reload()


def test_a_hint_sets_up_a_whole_turn_against_a_bot_and_the_tiles_left_add_up(visit):
    ada = visit()
    ada.press("Play a bot", ada.region("Carcassonne"))
    ada.touch(ada.all(".tiles-left summary"))
    counts = ada.all(".tiles-left li").all_text_contents()
    assert sum(int(count[1:]) for count in counts) == 70
    ada.press("Hint")
    hint = ada.all(".hint").inner_text()
    ada.press("Lay tile")
    if "(meeple)" in hint:
        ada.press("Claim")
        ada.sees("claimed", ".log")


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


def test_two_fingers_zoom_the_board(people, visit):
    phone = sit(visit, people[0], start_game(people, "Carcassonne"), phone=True)
    phone.press("Zoom out")
    expect(phone.all(".landscape.automatic")).to_have_count(0)
    before = phone.all(".tile").bounding_box()["width"]

    screen = phone.page.context.new_cdp_session(phone.page)
    for step, gap in [("touchStart", 30), ("touchMove", 60), ("touchMove", 90), ("touchEnd", 0)]:
        fingers = [{"x": 187 + side * gap, "y": 350} for side in (-1, 1) if gap]
        screen.send("Input.dispatchTouchEvent", {"type": step, "touchPoints": fingers})
    eventually(lambda: phone.all(".tile").bounding_box()["width"] > 1.4 * before)
    expect(phone.all(".legal[aria-pressed=true]")).to_have_count(0)
