"""A finished game, turn by turn, and its review."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.haste import Haste
from tests.browser.tables import button, sit, turn
from tests.support.playing import SHORT_PILE, once, play_on, shuffled_deck, start_game

GRADE = "(Best|Good|Doubtful|Mistake)"


def play_turns(people, game, count):
    for _ in range(count):
        play_on(people, game, moves=1)
        play_on(people, game, until=lambda game: game["phase"] != "PLACE_MEEPLE")


def resign(people, game):
    people[1].do("Resign", gameId=game["id"])
    return once(people[0], game, status="FINISHED")


@pytest.mark.parametrize(
    ("kind", "rules"),
    [("Parade", {"deck": shuffled_deck(1)}), ("Carcassonne", {"tiles": SHORT_PILE * 2})],
)
def test_a_replay_has_each_turn_that_stood_and_takes_every_press(people, visit, kind, rules):
    game = start_game(people, kind, rules, visibility="UNLISTED")
    play_turns(people, game, 4)
    vote = people[0].do("RequestUndo", gameId=game["id"])["undoRequest"]
    people[1].do("AnswerUndo", gameId=game["id"], undoId=vote["id"], agree=True)
    play_turns(people, game, 1)
    third_turn = people[0].look(game)
    play_turns(people, game, 3)
    end = resign(people, game)

    watcher = visit(f"replay/{game['id']}")
    watcher.press("Review this game")
    expect(watcher.all(".bar")).to_have_count(1 + 6 + 1)
    watcher.sees_version(game["version"])
    haste = Haste(watcher)
    haste.take_a_look()
    with haste.at_once():
        button(watcher, "Next turn").click(click_count=3)
    expect(watcher.all("output")).to_have_text("3 / 6")
    watcher.sees_version(third_turn["version"])  # The first, also Ada's, is shown on the way.
    watcher.sees(re.compile(f"{GRADE} Ada"), ".verdict")
    if kind == "Parade":  # The card that was played is the last in the log.
        played = watcher.all(".log li", has_text="played").last.locator(".chip").first
        expect(watcher.all(".verdict .chip").first).to_have_attribute(
            "aria-label", played.get_attribute("aria-label")
        )
    watcher.keys("ArrowRight")
    watcher.sees(re.compile(f"{GRADE} Bo"), ".verdict")

    costs = [float(text[1:]) for text in watcher.all(".costliest .grade").all_text_contents()]
    assert costs
    assert costs == sorted(costs, reverse=True)
    review = watcher.all(".review").text_content()
    expect(watcher.page).to_have_url(re.compile("/4$"))
    watcher.reload()
    expect(watcher.all("output")).to_have_text("4 / 6")
    expect(watcher.all(".review")).to_have_text(review)

    watcher.tab_to("[type=range]")
    watcher.keys("End")
    watcher.sees_version(end["version"])


def test_the_board_has_the_played_move_or_the_better_one_and_play_can_go_on(people, visit):
    game = start_game(people, "Carcassonne", {"tiles": ["U", "E", "U"]})
    turn(people[0], game, 1, 0, 90)
    turn(people[1], game, 0, 1, 180)  # It could have completed the city, for 4 points.
    turn(people[0], game, 2, 0, 90)
    once(people[0], game, status="FINISHED")

    bo = sit(visit, people[1], game, phone=True)
    bo.press("Replay")
    bo.touch(bo.all(".costliest button", has_text="Turn 2: Bo"))
    bo.sees("another square · City (meeple)", ".verdict")
    expect(bo.all(".verdict")).to_be_in_viewport(ratio=1)
    expect(bo.all(".tile")).to_have_count(3)
    expect(bo.all(".better, .figure")).to_have_count(0)
    expect(bo.all(".other-move")).to_have_css("--y", "-1")

    bo.press("Better")
    expect(bo.all(".better")).to_have_css("--y", "-1")
    expect(bo.all(".tile")).to_have_count(2)
    expect(bo.all(".figure .pawn.seat-1")).to_be_in_viewport()
    assert bo.fits_the_screen()

    for _ in ("from the game", "from its replay, in which that turn is the first"):
        bo.press("Play on from here")
        bo.press("Add a bot")
        expect(bo.all(".tile")).to_have_count(2)
        expect(bo.all(".in-hand img")).to_have_attribute("src", "tiles/E.svg")
        again = bo.game
        turn(people[1], again, 0, -1, 180, at="S")
        bo.press("Replay")
        bo.press("Next turn")
        bo.sees(re.compile(f"{GRADE} Bo"), ".verdict")  # The review and the log move the buttons.
