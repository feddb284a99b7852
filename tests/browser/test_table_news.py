"""A table says what has happened, and says it where it can be read."""

import re

from playwright.sync_api import expect

from tests.admin.players import WHY
from tests.browser.tables import sees_all_of, sit
from tests.browser.visitor import LOST_CONNECTION
from tests.support.operator import Operator
from tests.support.playing import (
    SHORT_PILE,
    make_a_move,
    once,
    open_table,
    play_on,
    shuffled_deck,
    start_game,
)
from tests.support.wire import Wire
from tests.tournaments.events import Event, registered

CUT = "(all) => all.filter((it) => it.scrollWidth > it.clientWidth).length"

TIED_SEED = 2267
"""Its deck and random moves end level on points, with a colour that costs nothing."""


def test_votes_are_told_apart_and_the_log_is_whole_after_a_reload(people, visit):
    game = start_game(people, rules={"deck": shuffled_deck(3)})
    play_on(people, game, moves=16)
    ada = sit(visit, people[0], game, phone=True)
    ada.press("Take back")
    ada.press("Cancel")
    ada.sees("Ada withdrew the request", ".news")
    ada.press("Take back")
    ada.sees("Waiting for Bo to agree", ".vote")
    make_a_move(people[0], people[0].look(game))
    ada.sees("The game moved on, so nothing is taken back.", ".news")

    lines = ada.all(".log li").all_text_contents()
    assert (lines[0], len(lines)) == ("Ada moves first.", 1 + 17 + 4)
    expect(ada.reload().all(".log li")).to_have_text(lines)


def test_a_stand_ins_moves_are_its_own(people, visit):
    game = start_game(people, "Carcassonne", {"tiles": SHORT_PILE[:2]}, bankSeconds=1)
    once(people[0], game, status="FINISHED")
    ada = sit(visit, people[0], game)
    ada.sees("Ada ran out of time, so a bot moves.", ".log")
    ada.sees("A bot for Ada laid", ".log")
    expect(ada.all(".log li", has_text=re.compile("^(Ada|Bo) (laid|claimed)"))).to_have_count(0)

    ada.press("Replay")
    ada.press("Next turn")
    ada.sees("A bot for Ada", ".verdict")
    expect(ada.all(".review")).not_to_contain_text("gave up")


def test_the_clock_shows_the_bank_and_what_a_timeout_does(people, visit):
    terms = {"bankSeconds": 600, "onTimeout": "FORFEIT"}
    ada = sit(visit, people[0], start_game(people, turnSeconds=3600, **terms), phone=True)
    ada.sees("Timeout forfeits", ".stakes")
    assert ada.all(".stakes").evaluate_all(CUT) == 0
    ada.sees("+10:00 reserve", ".clock")

    ada.go(f"game/{start_game(people, turnSeconds=1, **terms)['id']}")
    ada.sees(re.compile(r"^9:\d\don reserve$"), ".clock")
    expect(ada.all(".bank")).to_have_text(["10:00", re.compile(r"9:\d\d")])


def test_a_move_that_waits_for_the_network_says_so(people, visit, service):
    game = start_game(people)
    with Wire(service.port) as wire:
        ada = sit(visit, people[0], game, port=wire.port, excused=LOST_CONNECTION)
        ada.touch(ada.all(".hand .card").first)
        wire.go_down()
        ada.press("Play card")
        ada.sees("Sending", ".news")
        wire.come_back()
        ada.sees("Ada played", ".log")
        expect(ada.all(".sending")).to_have_count(0)


def test_a_closed_table_and_a_declined_rematch_say_why_and_lead_on(people, visit):
    game = open_table(people[0], seats=3)
    people[1].do("JoinGame", inviteCode=game["inviteCode"])
    bo = visit(f"game/{game['id']}", person=people[1])
    people[0].do("CancelGame", gameId=game["id"])
    bo.sees("Ada closed the table")
    bo.press("Back to the hall")

    game = start_game(people)
    people[0].do("Resign", gameId=game["id"])
    bo.go(f"game/{game['id']}")
    for stays in (True, False):
        bo.press("Rematch")
        bo.sees("Held for Ada")
        rematch = bo.game
        if not stays:
            bo.page.go_back()
        people[0].ok("AnswerChallenge", gameId=rematch["id"], accept=False)
        bo.sees("Ada declined the rematch", ".status" if stays else ".toast")
        if stays:
            bo.press("The last game")


def test_the_sheet_explains_a_tie_break_and_a_voided_game(people, visit, service):
    game = start_game(people, rules={"deck": shuffled_deck(TIED_SEED)})
    play_on(people, game, seed=TIED_SEED)
    end = once(people[0], game, status="FINISHED")
    ada = sit(visit, people[0], game)
    ada.sees("fewer cards ranks higher", ".result")
    counts = [str(len(seat["collected"])) for seat in end["seats"]]
    expect(ada.all(".sheet tfoot tr", has_text="Cards").locator("td")).to_have_text(counts)
    green = ada.all(".sheet tr", has_text="Green")
    expect(green.locator("td")).to_have_text(["01", "0"])  # No points, for one card.
    expect(ada.all(".ranking [data-mark=guest]")).to_have_count(2)

    game = start_game(people, rated=True)
    play_on(people, game, moves=2)
    people[1].do("Resign", gameId=game["id"])
    ada.go(f"game/{game['id']}").sees("Rating", ".ranking")
    Operator(service).runs("games", "void", game["id"], *WHY, "--yes")
    ada.reload().sees("This game was voided", ".status")
    expect(ada.all(".ranking")).not_to_contain_text("Rating")


def test_six_seats_can_be_read_on_a_phone(people, visit):
    game = open_table(people[0], seats=6)
    people[1].do("JoinGame", inviteCode=game["inviteCode"])
    for _ in range(4):
        people[0].do("AddBot", gameId=game["id"], level="MEDIUM")
    ada = sit(visit, people[0], game, phone=True)
    ada.press("Hint")
    for part in (".hint", ".hand .cards", ".prompt .button", ".marchers"):
        expect(ada.all(part)).to_be_in_viewport(ratio=1)

    for person in (people[0], people[1]) * 3:
        make_a_move(person, once(person, game, activeSeats=[people.index(person)]))
    expect(ada.all(".rivals .crown").first).to_be_visible()
    assert ada.all(".seat-label .stem, .tally").evaluate_all(CUT) == 0
    covered = """(piles) => piles.filter((pile) => {
      const boxOf = (part) => pile.querySelector(part).getBoundingClientRect();
      return boxOf(".crown").bottom > boxOf(".tally span").top;
    }).length"""
    assert ada.all(".pile.leading").evaluate_all(covered) == 0

    once(people[0], game, activeSeats=[0])
    ada.page.set_viewport_size({"width": 1100, "height": 720})
    ada.page.evaluate("scrollTo(0, 0)")
    sees_all_of(ada, ".prompt .button")
    ada.page.set_viewport_size({"width": 375, "height": 667})

    ada.all(".rules").scroll_into_view_if_needed()
    for person in people:
        person.do("Resign", gameId=game["id"])
    expect(ada.all(".ranking")).to_be_in_viewport(ratio=1)
    ada.sees("Medium bot 4", ".ranking")
    expect(ada.all(".ranking .tag")).to_have_text(["resigned"] * 2)
    assert ada.fits_the_screen()


def test_a_tournaments_game_leads_back_to_it_and_has_no_rematch(people, visit, service):
    event = Event(registered(service), people).start()
    [pairing] = event.pairings(1)
    ada = sit(visit, people[0], {"id": pairing["gameId"]})
    expect(ada.all(".actions .button")).to_have_text(["Resign", "Share", "Tournament"])
    people[1].do("Resign", gameId=pairing["gameId"])
    expect(ada.all(".result .row .button")).to_have_text(["To the tournament", "Replay"])
    ada.press("To the tournament")
    expect(ada.page).to_have_url(re.compile(f"#/tournament/{event.id}$"))


def test_the_host_holds_a_seat_for_a_friend_and_hears_a_no(people, visit):
    for one, other in (people, people[::-1]):
        one.ok("SendFriendRequest", playerId=other.id)
    game = open_table(people[0])
    ada = visit(f"game/{game['id']}", person=people[0])
    ada.touch(ada.all(".friend-picker .button"))
    ada.sees("Held for Bo")
    people[1].ok("AnswerChallenge", gameId=game["id"], accept=False)
    ada.sees("Bo declined the challenge.", ".news")
