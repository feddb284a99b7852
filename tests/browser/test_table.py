"""All that happens around a game's moves."""

import re

from playwright.sync_api import expect

from tests.browser.tables import sit
from tests.support.playing import start_game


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
    ada.sees("Ada ran out of time and forfeited.", ".log")
    ada.sees("forfeited", ".ranking")
    expect(ada.all(".table")).not_to_contain_text("resigned")
    ada.sees("Bo wins", ".status")

    game = start_game(people)
    ada.go(f"game/{game['id']}")
    bo = sit(visit, people[1], game)
    ada.press("Resign")
    ada.press("Resign", ada.all("dialog"))
    bo.sees("You win!")
    bo.press("Rematch")
    bo.sees("Held for Ada")
    ada.sees("Bo asks for a rematch")
    ada.press("Rematch")
    for visitor in (ada, bo):
        expect(visitor.all(".actions")).to_be_visible()
    assert ada.game == bo.game != {"id": game["id"]}
