"""The player's games, the lobby, games to watch and the leaderboard."""

from playwright.sync_api import expect

from tests.archive.games import closed_table, left_redis
from tests.browser.accounts import member, unique_name
from tests.lobby.test_established import beat, paired
from tests.support.playing import once, open_table, start_game


def test_my_games_follow_each_game_to_its_end(visit, service):
    ada, bo = service.guest(), service.guest("Bo")
    closed, played = open_table(ada), open_table(ada, firstSeat=1)
    states = visit(person=ada).region("My games").locator("li .button")
    expect(states).to_have_text(["Waiting", "Waiting"])
    ada.do("CancelGame", gameId=closed["id"])
    expect(states).to_have_text(["Waiting", "Closed"])
    bo.do("JoinGame", inviteCode=played["inviteCode"])
    expect(states).to_have_text(["In play", "Closed"])
    bo.do("Resign", gameId=played["id"])
    expect(states).to_have_text(["Won", "Closed"])


def test_games_that_wait_are_counted_at_the_top_of_the_narrowest_phone(visit, service):
    ada, bo = service.guest("W" * 40), service.guest()
    for _ in range(11):
        start_game([ada, bo])
    phone = visit(person=ada, phone=True, viewport={"width": 320, "height": 568})
    phone.press("10+ games wait for your move")
    rows = phone.region("My games").locator("li")
    expect(rows.first).to_be_in_viewport(ratio=1)
    assert phone.fits_the_screen()
    phone.press("Show more", phone.region("My games"))
    phone.sees("11 games wait for your move")


def test_my_games_in_play_are_listed_without_the_archive(visit, site, tmp_path):
    flags = "--archive-url", f"sqlite:///{tmp_path}/archive.db", "--archive-after", "1s"
    with site.api() as without, site.api(*flags) as api:
        old = closed_table(ada := api.guest())
        with without.paused():  # So that the other is elected.
            left_redis(site, old)
        start_game([ada, api.guest()])
        page = visit(person=ada, port=without.port)
        expect(page.region("My games")).to_contain_text("Games that have ended cannot be listed")
        expect(page.region("My games").locator("li .button")).to_have_text(["Your turn"])
        page.page.close()


def test_the_lobby_goes_on_past_its_first_page_and_stays_live(visit, site):
    with site.api() as alone:
        host = alone.guest()
        tables = [open_table(host, visibility="PUBLIC") for _ in range(23)]
        page = visit(port=alone.port)
        rows = page.region("Open tables").locator("li")
        for count in (10, 20):
            expect(rows).to_have_count(count)
            page.press("Show more")
        expect(rows).to_have_count(23)
        expect(rows.first.locator(".player")).to_have_attribute("data-mark", "guest")
        host.do("CancelGame", gameId=tables[-1]["id"])
        expect(rows).to_have_count(22)
        page.page.close()


def test_a_stranger_finds_a_public_game_to_watch_and_then_its_replay(visit, service):
    name = unique_name()
    ada, bo = service.guest(name), service.guest()
    start_game([ada, bo], visibility="UNLISTED")
    game = start_game([ada, bo], "Carcassonne", visibility="PUBLIC")
    phone = visit(phone=True)
    phone.press("Watch", phone.all(".masthead"))
    phone.press("Watch", phone.region("In play").locator("li", has_text=name))
    assert phone.game["id"] == game["id"]

    bo.do("Resign", gameId=game["id"])
    once(ada, game, status="FINISHED")
    phone.go("watch/carcassonne")
    row = phone.region("Just finished").locator("li", has_text=name)
    expect(row.locator(".seated", has=phone.page.get_by_label("Winner"))).to_contain_text(name)
    assert phone.fits_the_screen()
    phone.press("Replay", row)
    expect(phone.page).to_have_url(f"{phone.site}/#/replay/{game['id']}")


def test_the_leaderboard_puts_an_established_player_before_a_better_rated_one(visit, site):
    with site.api() as alone, site.worker():
        (ada, name), *field = (member(alone) for _ in range(5))
        farmer = alone.guest("Farmer")
        for number, guest in enumerate(alone.guests(10)):
            beat(farmer, guest, start_game([farmer, guest], rated=True))
            other, _ = field[number % 4]
            site.redis.hdel(f"{site.prefix}:ratings:Parade", other.id)  # Near, so matched at once.
            beat(*((ada, other) if number % 2 else (other, ada)), paired(ada, other))
        page = visit("leaders", port=alone.port)
        expect(page.region("Established").locator("tbody bdi")).to_have_text([name])
        expect(page.region("Everyone").locator("tbody bdi").first).to_have_text("Farmer")
        expect(page.all("tbody bdi").first).to_have_text(name)
        page.page.close()
