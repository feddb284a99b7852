"""Organising, entering and following a tournament."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.accounts import MARKUP, unique_name
from tests.tournaments.events import Event, registered


def test_an_organiser_makes_a_tournament_that_a_newcomer_enters_by_its_link(visit, service):
    organiser = registered(service)
    desk = visit("tournaments", person=organiser, timezone_id="Asia/Seoul")
    desk.press("Organise one")
    fields = {"kind": "carcassonne", "playoff": "2", "bankSeconds": "900", "turnSeconds": ""}
    for name, value in fields.items():
        desk.all(f"select[name={name}]").select_option(value)
    day = (datetime.now(UTC) + timedelta(days=2)).date()
    desk.all("[name=startsAt]").fill(f"{day}T20:30")
    desk.page.get_by_label("Name").fill(MARKUP)
    desk.page.get_by_label("Farmers").check()
    desk.page.get_by_label("By invitation").check()
    desk.press("Create the tournament")
    desk.sees(MARKUP, "h1")
    desk.sees("15 minutes each for the game · Running out of time forfeits · Farmers")
    [made] = organiser.all_of("MyTournaments")
    assert made["startsAt"].startswith(f"{day}T11:30")

    phone = visit(desk.page.get_by_label("Invite link").input_value(), phone=True)
    phone.page.get_by_label("Your name").fill("Bo")
    phone.press("Enter")
    phone.press("Withdraw")
    phone.press("Enter")
    desk.press("Enter")
    desk.sees("2 entrants")
    expect(desk.all("tbody .player").first).to_have_attribute("data-mark", "guest")

    phone.press("Leaderboard")
    desk.press("Start now")
    desk.press("Start now", desk.all("dialog"))
    phone.sees(f"{MARKUP}: ", ".banners")
    phone.sees("forfeits", ".banners")
    phone.press("Play", phone.all(".banners"))
    desk.press("Go to your game")
    assert phone.game == desk.game
    expect(phone.all(".banners .banner")).to_have_count(0)

    phone.go(f"tournament/{made['id']}").press("Withdraw")
    phone.press("Withdraw", phone.all("dialog"))
    phone.sees("You have withdrawn.")
    phone.sees("withdrew", "tr.mine")
    assert phone.fits_the_screen()


def test_standings_rounds_and_the_bracket_follow_the_games(visit, service):
    people = [service.guest(name) for name in ("Ada", "Bo", "Cy", "Di")]
    event = Event(registered(service), people, name=(name := unique_name()), rounds=1, playoff=4)
    phone = visit("tournaments", person=people[3], phone=True)
    expect(phone.page.get_by_label(f"View: {name}")).to_have_count(2)  # Its own are listed above.
    phone.press(f"View: {name}", phone.region("Open for entry"))
    phone.sees("You have entered.")

    def plays_in(number):
        """These come one by one, and each moves the tabs from under a finger."""
        for text in (f"Round {number} of 3", "2 games are in play.", "Your game is in play."):
            phone.sees(text, ".tournament")
        phone.sees(name, ".banners")

    event.start().pairings(1)
    plays_in(1)
    phone.press("Rounds")
    expect(phone.all(".pairing header a")).to_have_count(2)
    event.decide(1)
    plays_in(2)
    phone.page.get_by_label("Round", exact=True).select_option("1")
    expect(phone.all(".pairing header a")).to_have_text(["Result", "Result"])

    phone.press("Bracket")
    expect(phone.all(".bracket h3")).to_have_text(["Semi-finals", "Final"])
    phone.sees("To be decided", ".bracket")
    event.decide(2)
    phone.sees("You have no more games in this tournament.")
    expect(phone.all(".to-come")).to_have_count(0)
    phone.sees("1 game is in play.")
    assert phone.fits_the_screen()

    phone.press("Standings")
    event.decide(3)
    phone.sees("Ada wins the tournament.")
    expect(phone.all("tbody tr").first.locator("td b")).to_have_text("3")


def test_a_large_knockout_opens_on_its_present_round_and_comes_in_pages(visit, service):
    event = Event(registered(service), service.guests(33), format="KNOCKOUT", turnSeconds=86_400)
    event.start().pairings(1)
    phone = visit(f"tournament/{event.id}", phone=True)
    expect(phone.all(".pairings li")).to_have_count(32)
    phone.press("Standings")
    expect(phone.all("tbody tr")).to_have_count(32)
    phone.press("Show more")
    expect(phone.all("tbody tr")).to_have_count(33)
    phone.press("Bracket")
    expect(phone.all(".bracket h3")).to_have_count(6)
    assert phone.fits_the_screen()


def test_who_may_not_enter_or_organise_is_told_why(visit, service):
    organiser, bo = registered(service), service.guest("Bo")
    page = visit("new-tournament", person=service.guest())
    page.sees("Only registered players can organise")
    for terms, why in [
        ({"admitsGuests": False}, "for registered players"),
        ({"openTo": "BOTS"}, "for bot accounts"),
        ({"maxEntrants": 2, "entrants": service.guests(2)}, "is full"),
    ]:
        page.go(f"tournament/{Event(organiser, **terms).id}").sees(why, ".note")
    page.go("tournament/nosuch").sees("There is no such tournament")

    page = visit(f"tournament/{Event(organiser, [bo]).id}", person=organiser)
    page.press("Remove Bo")
    page.press("Remove", page.all("dialog"))
    page.sees("Nobody has entered yet.")
    page.press("Call it off")
    page.press("Call it off", page.all("dialog"))
    page.sees("Cancelled")
