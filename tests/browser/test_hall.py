"""Finding a game."""

import re

from playwright.sync_api import expect

from tests.browser.accounts import MARKUP, is_signed_in_as, unique_name
from tests.browser.haste import Haste
from tests.support.playing import once, open_table, start_game
from tests.support.waiting import eventually


def test_a_newcomer_is_playing_a_bot_after_one_press_and_finds_the_game_again(visit):
    ada = visit(reduced_motion="no-preference")
    ada.press("Play a bot", ada.region("Parade"))
    ada.awaits_turn()
    ada.touch(ada.all(".hand .card").first)
    ada.press("Play card")
    ada.sees("Skill 3 bot played", ".log")
    ada.awaits_turn()

    ada.press("Meeplehall")
    ada.press("Your turn", ada.region("My games"))
    ada.sees("Skill 3 bot played", ".log")


def test_a_newcomers_presses_at_one_moment_make_one_guest(visit):
    page = visit()
    haste = Haste(page)
    both = page.page.get_by_role("button", name="Play a bot")
    expect(both).to_have_count(2)
    both.evaluate_all("(buttons) => buttons.forEach((button) => button.click())")
    eventually(lambda: haste.mutations.count("AddBot") == 2)
    assert haste.mutations.count("SignInAsGuest") == 1


def test_a_second_visit_asks_for_no_script_again(visit):
    page = visit().reload()
    sizes = page.page.evaluate("""performance.getEntriesByType("resource")
      .filter(({ name }) => name.includes("/static/") && !name.endsWith(".svg"))
      .map(({ transferSize }) => transferSize)""")
    assert set(sizes) == {0}


def test_a_newcomers_form_outlasts_its_becoming_a_guest(visit, service):
    name, gone = unique_name(), service.guest()
    page = visit(f"challenge/{gone.id}")
    page.page.get_by_label("Your name").fill(name)
    page.page.get_by_label("Time for each turn").select_option("600")
    gone.ok("DeleteAccount")
    page.press("Send the challenge")
    page.sees(re.compile(r"\w"), ".toasts")
    is_signed_in_as(page, name)
    expect(page.page.get_by_label("Time for each turn")).to_have_value("600")


def test_a_newcomer_who_watches_a_waiting_table_can_sit_down(visit, service):
    game = open_table(service.guest(), visibility="PUBLIC", firstSeat=1)
    page = visit(f"game/{game['id']}")
    page.press("Take a seat")
    page.awaits_turn()
    expect(page.all(".hand .card")).to_have_count(5)


def test_a_player_is_told_why_a_bot_does_not_move_yet(visit, idle):
    ada, cause = visit(port=idle.port, excused="503"), "The workers are starting."
    ada.page.route("**/readyz", lambda route: route.fulfill(status=503, body=cause))
    ada.press("Play a bot", ada.region("Parade"))
    ada.touch(ada.all(".hand .card[aria-disabled=false]").first)
    ada.press("Play card")
    ada.sees("The server is getting its bots ready")

    cause = "The store is away, or takes no changes."
    expect(ada.all("body")).not_to_contain_text("The server is getting its bots ready")


def test_a_friend_comes_by_the_invite_link_and_names_and_chat_stay_text(visit):
    ada = visit()
    ada.page.get_by_label("Your name").fill(MARKUP)
    ada.press("Play with friends", ada.region("Carcassonne"))
    ada.page.get_by_label("Players").first.select_option("4")
    ada.page.get_by_label("River").check()
    ada.press("Open the table")
    ada.sees("1/4 players · Casual · River", ".waiting-room")

    ada.press("Copy")
    ada.sees(re.compile("copied|#/join/"), ".toasts")
    bo = visit(ada.page.get_by_label("Invite link").input_value(), phone=True)
    bo.page.get_by_label("Your name").fill("Bo")
    bo.press("Take a seat")
    bo.sees(MARKUP, ".waiting-room")
    assert bo.fits_the_screen()

    draft = ada.page.get_by_label("Say something")
    draft.fill("Half a thou")
    bo.page.get_by_label("Say something").fill(f"<b>{MARKUP}</b>")
    bo.press("Send")
    ada.sees(f"Bo <b>{MARKUP}</b>", ".chat")
    expect(draft).to_be_focused()
    ada.page.keyboard.type("ght\n")
    bo.sees(f"{MARKUP} Half a thought", ".chat")

    ada.press("Add a bot")
    ada.sees(re.compile(r"Skill \d+ bot"), ".waiting-room")
    ada.press("Start now")
    for visitor in (ada, bo):
        expect(visitor.all(".scorer")).to_have_count(3)
        expect(visitor.all(".tile img").first).to_have_attribute("src", "tiles/RA.svg")
        expect(visitor.all("img[src=x]")).to_have_count(0)
    assert bo.fits_the_screen()


def test_a_public_table_appears_in_the_lobby_where_it_can_be_joined_and_left(visit, service):
    name = unique_name()
    bo = visit()
    bo.sees("Open tables")
    host = service.guest(name)
    game = open_table(host, seats=3, visibility="PUBLIC")
    bo.press("Join", bo.all(".listings li", has_text=name))
    bo.sees("2/3 players", ".waiting-room")
    bo.press("Leave")
    bo.sees("1/3 players", f"[aria-label='Open tables'] li:has-text('{name}')")

    bo.page.get_by_label("Invite code").fill(game["inviteCode"].lower())
    bo.press("Use code")
    bo.press("Take a seat")
    bo.sees("2/3 players", ".waiting-room")
    host.do("CancelGame", gameId=game["id"])
    bo.sees("This table is closed")


def test_a_quick_match_is_rated_and_leads_to_the_leaderboard_and_a_challenge(visit, site):
    with site.api() as alone, site.worker():
        ada = visit(person=alone.guest("Adalbertina"), port=alone.port)
        bo = visit(person=alone.guest("Bo"), port=alone.port, phone=True)
        ada.press("Quick match", ada.region("Carcassonne"))
        ada.sees("If your time runs out, you forfeit.", ".banners")
        ada.press("Cancel")
        expect(ada.all(".banner")).to_have_count(0)
        for visitor in (ada, bo):
            visitor.press("Quick match", visitor.region("Parade"))
        for visitor in (ada, bo):
            expect(visitor.all(".actions .button").first).to_have_text("Resign")

        bo.press("Resign")
        bo.press("Resign", bo.all("dialog"))
        ada.sees("Rating", ".result")
        assert ada.game == bo.game

        bo.press("Leaderboard")
        expect(bo.region("Established")).to_contain_text("Nobody is established yet.")
        names = bo.region("Everyone").locator("tbody bdi")
        expect(names).to_have_text(["Adalbertina", "Bo"])
        assert names.first.evaluate("name => name.getClientRects().length") == 1
        assert bo.fits_the_screen()
        bo.sees("1 game · provisional", "tr.mine")
        bo.press("Challenge")
        bo.press("Send the challenge")
        ada.sees("Bo challenges you to Parade.")
        ada.press("Accept")
        for visitor in (ada, bo):
            expect(visitor.all(".hand .card")).to_have_count(5)
            expect(visitor.all(".result")).to_have_count(0)
        for visitor in (ada, bo):
            visitor.page.close()


def test_a_korean_browser_gets_korean_refusals_and_a_choice_of_language_lasts(visit, service):
    ada, bo = service.guests(2)
    game = start_game([ada, bo], visibility="UNLISTED")
    bo.do("Resign", gameId=game["id"])
    once(ada, game, status="FINISHED")

    phone = visit("challenge/" + bo.id, person=ada, phone=True, locale="ko-KR")
    phone.sees("대전 신청", "h1")
    bo.ok("DeleteAccount")
    phone.press("신청 보내기")
    phone.sees("찾을 수 없습니다", ".toasts")
    assert {each["status"] for each in ada.all_of("MyGames")} == {"FINISHED", "ABANDONED"}
    phone.go(f"game/{game['id']}").sees("점수표")
    phone.page.get_by_label("언어").select_option("en")
    phone.sees("Score sheet")
    phone.reload()
    phone.sees("Score sheet")
    expect(phone.all("html")).to_have_attribute("lang", "en")
