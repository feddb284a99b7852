"""What reaches a player on any page."""

from playwright.sync_api import expect

from tests.browser.visitor import LOST_CONNECTION
from tests.support.playing import make_a_move, once, open_table, start_game

TIMED = {"rated": True, "turnSeconds": 600, "onTimeout": "FORFEIT"}
TOAST_IS_ABOVE_THE_CLOCK = """() => {
  const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
  return scrollY > 0 && box(".toast")?.bottom <= box(".status .clock").top;
}"""
TOASTS_STAY = """() => {
  const later = setTimeout;
  window.setTimeout = (call, ms) => call.name === "hideToast" || later(call, ms);
}"""


def challenge(host, player, **table):
    game = open_table(host, **table)
    return host.do("Challenge", gameId=game["id"], playerId=player.id)


def bottom_of(element):
    box = element.bounding_box()
    return box["y"] + box["height"]


def test_a_challenge_shows_its_terms_and_goes_however_it_ends(visit, service):
    ada, bo = service.guest(), service.guest("Bo")
    page = visit("watch", person=ada)
    banners = page.all(".banners .notice")

    played = start_game([bo, ada], **TIMED)
    bo.do("Resign", gameId=played["id"])
    once(bo, played, status="FINISHED")
    bo.do("Rematch", gameId=played["id"])
    expect(banners).to_contain_text("Bo asks for a rematch of Parade.")
    expect(banners).to_contain_text("Rated · 10 minutes a turn · Running out of time forfeits")
    expect(banners.locator(".player")).to_have_attribute("data-mark", "guest")

    accepted = challenge(service.guest(), ada)
    closed = challenge(bo, ada)
    page.press("Show 1 more")
    expect(banners).to_have_count(3)
    ada.do("AnswerChallenge", gameId=accepted["id"], accept=True)
    expect(banners).to_have_count(2)
    bo.do("CancelGame", gameId=closed["id"])
    expect(banners).to_have_count(1)
    page.press("Decline")
    expect(banners).to_have_count(0)
    assert ada.all_of("OpenChallenges") == []

    withdrawn = challenge(bo, ada)
    expect(banners).to_contain_text("Bo challenges you to Parade.")
    bo.do("WithdrawChallenge", gameId=withdrawn["id"], playerId=ada.id)
    expect(banners).to_have_count(0)


def test_a_turn_that_could_be_forfeited_is_announced_on_other_pages(visit, service):
    ada, bo = service.guests(2)
    start_game([ada, bo])
    start_game([ada, bo], turnSeconds=600, onTimeout="BOT_MOVES")
    start_game([ada, bo], turnSeconds=86_400, onTimeout="FORFEIT")
    game = challenge(ada, bo, bankSeconds=600, onTimeout="FORFEIT")
    page = visit("leaders", person=ada)
    bo.do("AnswerChallenge", gameId=game["id"], accept=True)
    banners = page.all(".banner")
    expect(banners).to_contain_text(["Parade: it is your turn."])
    expect(banners).to_have_count(1)
    page.press("Play", banners)
    assert page.game["id"] == game["id"]
    expect(banners).to_have_count(0)

    page.press("Leaderboard")
    expect(banners).to_have_count(1)
    make_a_move(ada, ada.look(game))
    expect(banners).to_have_count(0)


def test_what_ended_while_the_page_was_cut_off_is_gone_once_it_is_back(visit, site):
    with site.api() as other:
        ada, bo = other.guests(2)
        own, game = open_table(ada), challenge(bo, ada)
        with site.api() as first:
            page = visit(person=ada, port=first.port, excused=LOST_CONNECTION)
            page.sees("challenges you")
            expect(page.region("My games")).to_contain_text("Waiting")
        page.sees("Reconnecting")
        bo.do("CancelGame", gameId=game["id"])
        ada.do("CancelGame", gameId=own["id"])
        with site.api(port=first.port):
            expect(page.region("My games")).to_contain_text("Closed")
            expect(page.region("My games")).not_to_contain_text("Waiting")
            expect(page.all(".banner")).to_have_count(0)
            page.page.close()


def test_notices_cover_no_clock_and_are_seen_on_a_scrolled_phone(visit, service):
    ada, bo, cy = (service.guest(name) for name in ("A" * 40, "Bo", "Cy"))
    game = start_game([ada, cy], turnSeconds=600)
    cy.ok("Say", gameId=game["id"], text="Hurry up")
    phone = visit(f"game/{game['id']}", person=ada, phone=True)
    clock, reminder = phone.all(".status .clock").first, phone.all(".reminder")
    expect(clock).to_be_visible()
    assert bottom_of(phone.all(".masthead")) <= 48
    for link in phone.all(".masthead :is(a, select)").all():
        expect(link).to_be_in_viewport(ratio=0.99)

    phone.page.evaluate("scrollTo(0, 150)")
    challenge(bo, ada)
    expect(reminder).to_contain_text("Bo challenges you to Parade.")
    expect(reminder).to_be_in_viewport(ratio=1)
    assert bottom_of(reminder) <= clock.bounding_box()["y"]

    phone.touch(reminder)
    expect(reminder).to_have_count(0)
    expect(phone.all(".banners")).to_be_in_viewport(ratio=1)
    assert bottom_of(phone.all(".banners")) <= phone.all("main").bounding_box()["y"]
    assert phone.fits_the_screen()

    phone.press("Report or block Cy")
    phone.press("Only block")
    phone.page.wait_for_function(TOAST_IS_ABOVE_THE_CLOCK)


def test_a_long_toast_covers_no_clock_and_goes_at_a_press(people, visit, service):
    name = "W" * 19 + " " + "M" * 20
    game = start_game([people[0], rival := service.guest(name)], turnSeconds=600)
    rival.ok("Say", gameId=game["id"], text="Hurry up")
    phone = visit(f"game/{game['id']}", person=people[0], phone=True)
    phone.page.evaluate(TOASTS_STAY)
    phone.press(f"Report or block {name}")
    phone.page.get_by_role("dialog").get_by_role("textbox").fill("Rude.")
    phone.page.get_by_label("Block this player too").check()
    phone.press("Send report")
    toast = phone.all(".toast")
    expect(toast).to_contain_text("Your report is sent")
    assert toast.bounding_box()["height"] > phone.all(".masthead").bounding_box()["height"]
    phone.page.wait_for_function(TOAST_IS_ABOVE_THE_CLOCK)
    phone.touch(toast)
    expect(toast).to_have_count(0)


def test_a_guest_who_asks_to_be_friends_is_marked_wherever_that_is_answered(people, visit):
    ada, bo = people
    bo.ok("SendFriendRequest", playerId=ada.id)
    page = visit(person=ada)
    expect(page.all(".banner .player")).to_have_attribute("data-mark", "guest")
    requests = page.go("account/friends").region("Friend requests")
    expect(requests.locator(".player")).to_have_attribute("data-mark", "guest")
