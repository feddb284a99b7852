"""Profiles, friends, blocks and reports, and what a banned or muted player is told."""

from playwright.sync_api import expect

from tests.admin.players import PASSWORD, WHY, bot_of
from tests.browser.accounts import KOREAN_PHONE, MARKUP, confirm, is_signed_in_as, member, send
from tests.support.operator import Operator
from tests.support.playing import once, open_table, start_game


def test_a_profile_has_ratings_results_and_public_games_and_marks_guests(visit, service):
    (ada, name), gus = member(service), service.guest(MARKUP)
    for loser, visibility in [(gus, "PUBLIC"), (ada, "PRIVATE"), (gus, "PRIVATE")]:
        game = start_game([ada, gus], visibility=visibility, rated=visibility == "PUBLIC")
        loser.do("Resign", gameId=game["id"])
        once(ada, game, status="FINISHED")

    phone = visit(f"player/{ada.id}", phone=True)
    expect(phone.page.get_by_role("heading", name=name, exact=True)).to_be_visible()
    parade = phone.region("Parade")
    expect(parade.locator("tbody td")).to_have_text(["2", "0", "1", "1", "0", "0"])
    expect(parade).to_contain_text("Provisional rating · rank")
    expect(phone.region("Carcassonne")).to_contain_text("No rated game yet.")
    expect(phone.region("Public games").locator("li")).to_contain_text([MARKUP])
    assert phone.fits_the_screen()

    for player_id, heading in [(gus.id, f"{MARKUP} guest"), (bot_of(ada, "Robo").id, "Robo bot")]:
        phone.go(f"player/{player_id}")
        expect(phone.page.get_by_role("heading", name=heading, exact=True)).to_be_visible()
    phone.go("player/nobody").sees("There is no such player")


def test_friends_find_each_other_see_who_is_online_and_meet_at_a_table(visit, service):
    (ada, ada_name), (bo, bo_name) = member(service, "Ada"), member(service, "Bo")
    desk, phone = visit("account/friends", person=ada), visit(person=bo, phone=True)
    send(desk, desk.region("Find a player"), name=bo_name[:-1].upper())
    desk.press("Add friend")
    expect(desk.region("Friend requests")).to_contain_text(bo_name)
    phone.sees(f"{ada_name} asks to be your friend.", ".banners")
    phone.press("Accept")
    expect(phone.all(".banner")).to_have_count(0)
    friends = desk.region("Your friends")
    expect(friends).to_contain_text(f"{bo_name}Online")
    desk.press("Challenge", friends)
    desk.sees(bo_name, "main")
    assert f"#/challenge/{bo.id}" in desk.page.url

    game = open_table(ada, seats=3)
    desk.go(f"game/{game['id']}").press("Invite a friend")
    desk.sees(f"Held for {bo_name}")
    expect(desk.all(".friend-picker")).to_have_count(0)

    desk.go("account/friends").sees(bo_name)
    phone.go(f"player/{ada.id}").press("Remove friend")
    confirm(phone, "Remove friend")
    expect(friends).not_to_contain_text(bo_name)

    for stranger in service.guests(3):
        stranger.ok("SendFriendRequest", playerId=ada.id)
    desk.go("").sees("3 players ask to be your friend.", ".banners")


def test_a_chat_line_leads_to_a_report_and_a_block_that_hides_it_without_trace(visit, service):
    ada, troll, cy = (service.guest(name) for name in ("Ada", "Troll", "Cy"))
    game = start_game([ada, troll, cy])
    cy.ok("Say", gameId=game["id"], text="Good luck")
    troll.ok("Say", gameId=game["id"], text=MARKUP)
    desk = visit(f"game/{game['id']}", person=ada)
    desk.press("Report or block Troll")
    desk.sees(MARKUP, "dialog")
    desk.page.get_by_label("Block this player too").check()
    send(desk, "dialog", reason="Rude,\nand twice")
    desk.sees("Your report is sent, and Troll is blocked.")
    troll.ok("Say", gameId=game["id"], text="Again")
    cy.ok("Say", gameId=game["id"], text="Bye")
    expect(desk.all(".chat li")).to_have_text(["Cy Good luck", "Cy Bye"])
    [report] = (each["json"] for each in ada.all_of("ExportMyData") if each["kind"] == "report")
    assert all(part in report for part in ("Rude, and twice", troll.id, game["id"]))

    desk.press("Report or block Cy", desk.all(".chat li").last)
    desk.press("Only block")
    expect(desk.all(".chat li")).to_have_count(0)
    desk.go("account/blocks")
    desk.press("Unblock", desk.all("li", has_text="Cy"))
    expect(desk.all(".listings .player")).to_have_text(["Troll"])


def test_a_profile_offers_a_block_and_a_report_and_the_blocked_learn_the_cause(visit, service):
    ada, troll = service.guest("Ada"), service.guest("Troll")
    desk = visit(f"player/{troll.id}", person=ada)
    desk.press("Block")
    confirm(desk, "Block")
    desk.sees("You have blocked this player.")
    desk.reload().press("Report")
    send(desk, "dialog", reason="The name")
    desk.sees("Your report on Troll is sent.")

    phone = visit(f"player/{ada.id}", person=troll, **KOREAN_PHONE)
    phone.press("친구 추가")
    phone.sees("차단이 있어", ".toasts")
    desk.press("Unblock")
    desk.sees("Troll is no longer blocked.")
    phone.press("친구 추가")
    desk.sees("Troll asks to be your friend.")


def test_a_muted_or_banned_guest_is_told_until_when_and_is_back_after_the_ban(visit, service):
    gus, operator = service.guest("Gus"), Operator(service)
    game = start_game([gus, service.guest()])
    operator.runs("players", "mute", gus.id, "--for", "2h", *WHY)
    phone = visit(f"game/{game['id']}", person=gus, **KOREAN_PHONE)
    send(phone, ".chat form", text="안녕")
    phone.sees("까지 금지했습니다", ".chat")
    expect(phone.all(".chat input")).to_have_value("안녕")

    operator.runs("players", "ban", gus.id, "--for", "2h", *WHY)
    phone.sees("까지 정지했습니다", ".banners")
    phone.go("").reload().sees("까지 정지했습니다", ".banners")
    phone.touch(phone.all(".game-box .primary").first)
    phone.sees("까지 정지했습니다", ".toasts")

    operator.runs("players", "unban", gus.id, *WHY)
    is_signed_in_as(phone.reload(), "Gus")
    expect(phone.all(".banner")).to_have_count(0)


def test_a_banned_player_is_told_so_on_signing_in(visit, service):
    ada, name = member(service)
    Operator(service).runs("players", "ban", ada.id, *WHY)
    phone = visit("account", person=ada, **KOREAN_PHONE)
    phone.sees("로그아웃되었습니다", ".toasts")
    send(phone, ".sign-in", name=name, password=PASSWORD)
    phone.sees("운영자가 이 계정을 정지했습니다.", ".sign-in")
