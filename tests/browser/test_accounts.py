"""Signing in and out, and all that a player can do with its own account."""

import json

import pytest
from playwright.sync_api import expect

from tests.admin.players import PASSWORD, bot_of, is_shut_out, signed_in
from tests.browser.accounts import KOREAN_PHONE, confirm, is_signed_in_as, member, send, unique_name
from tests.browser.visitor import LOST_CONNECTION
from tests.conftest import check_log
from tests.support.playing import start_game
from tests.support.service import Service
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """Its own, as the export's test says more lines than one player may."""
    with Service(tmp_path_factory.mktemp("accounts"), "--rate-limits", "off") as own:
        yield own
    check_log(own.log)


def stored_in(visitor):
    return visitor.page.evaluate("JSON.stringify(localStorage)")


def test_a_guest_registers_and_finds_its_games_on_another_device(visit, service):
    name, guest = unique_name(), service.guest()
    start_game([guest, service.guest("Rival")])
    desk = visit("account", person=guest)
    send(desk, ".register", name=name, password=PASSWORD)
    desk.sees("You can sign in under this name")
    desk.sees("You have no recovery code")

    phone = visit("account", phone=True)
    send(phone, ".sign-in", name=name, password="wrong horse")
    phone.sees("The name or the password is wrong.", ".sign-in")
    send(phone, ".sign-in", password=PASSWORD)
    expect(phone.region("My games")).to_contain_text("Rival")
    assert phone.fits_the_screen()

    desk.press("Security")
    devices = desk.region("Devices")
    expect(devices.locator("li")).to_have_count(2)
    desk.press("Sign out", devices.locator("li", has_text="Chrome, Linux"))
    confirm(desk, "Sign out")
    expect(devices.locator("li")).to_contain_text(["This device"])
    phone.sees("This device has been signed out.")
    is_signed_in_as(phone, "Sign in")
    assert "mh_" not in stored_in(phone)


def test_a_token_that_is_revoked_signs_the_page_out(visit, service):
    ada = service.guest()
    game = start_game([ada, service.guest()])
    desk = visit(f"game/{game['id']}", person=ada)
    desk.awaits_turn()
    ada.ok("SignOut")
    desk.sees("There is no such game")
    is_signed_in_as(desk, "Sign in")


def test_a_guest_is_warned_before_it_signs_in_and_outlasts_a_refusal(visit, service):
    (_, name), guest = member(service), service.guest("Gus")
    desk = visit("account", person=guest)
    desk.sees("you have played as Gus do not move", ".sign-in")
    send(desk, ".sign-in", name=name, password=PASSWORD)
    desk.sees("You will lose this guest's games", "dialog")
    confirm(desk, "Cancel")

    desk.press("Forgot your password?")
    send(desk, "form:has([name=code])", name=name, code="WRONG", password="another horse")
    confirm(desk, "Sign in anyway")
    desk.sees("The name or the code is wrong.")
    is_signed_in_as(desk, "Gus")
    assert not is_shut_out(guest)

    desk.page.go_back()
    send(desk, ".sign-in", name=name, password=PASSWORD)
    confirm(desk, "Sign in anyway")
    is_signed_in_as(desk, name)
    eventually(lambda: is_shut_out(guest))


def test_signing_out_offline_is_immediate_and_reaches_the_server_after_a_reload(visit, service):
    ada, _ = member(service)
    desk = visit("account", person=ada, excused=LOST_CONNECTION)
    desk.page.route("**/graphql", lambda route: route.abort())
    desk.page.context.set_offline(True)
    desk.press("Sign out")
    is_signed_in_as(desk, "Sign in")

    desk.page.context.set_offline(False)
    is_signed_in_as(desk.reload(), "Sign in")
    assert not is_shut_out(ada)
    desk.page.unroute("**/graphql")
    desk.page.wait_for_function("() => !JSON.stringify(localStorage).includes('mh_')")
    assert is_shut_out(ada)


def test_a_recovery_code_is_shown_once_and_replaces_a_forgotten_password(visit, service):
    ada, name = member(service)
    desk = visit("account/security", person=ada)
    changing, recovery = desk.region("Change password"), desk.region("Recovery code")
    for form in (changing, recovery):
        expect(form.locator("[autocomplete=username]")).to_have_value(name)
    expect(changing.get_by_label("New password")).to_have_attribute("autocomplete", "new-password")
    send(desk, changing, old="wrong horse", password="second horse")
    expect(changing).to_contain_text("That is not your current password.")
    send(desk, changing, old=PASSWORD)
    desk.sees("Your password is changed.")

    send(desk, recovery, password="second horse")
    code = recovery.locator("code").inner_text()
    desk.press("I have saved it")
    desk.sees("You have a recovery code.")
    assert code not in desk.page.content() + stored_in(desk)

    phone = visit("account/recover", phone=True)
    send(phone, "form", name=name, code=f" {code.lower()} ", password="third horse")
    is_signed_in_as(phone, name)
    phone.sees("You have no recovery code")
    is_signed_in_as(desk, "Sign in")
    assert signed_in(service, name, "third horse").id == ada.id


def test_refusals_of_a_name_tell_their_cause_in_korean(visit, service):
    (_, taken), free = member(service), unique_name("다인")
    phone = visit("account", **KOREAN_PHONE)
    send(phone, ".register", name=taken.upper(), password=PASSWORD)
    phone.sees("다른 계정이 쓰고 있습니다", ".register")
    is_signed_in_as(phone, "로그인")
    send(phone, ".register", name=free)
    is_signed_in_as(phone, free)
    expect(phone.all(".caution")).to_be_visible()  # It comes later, and moves the next form down.

    for name, cause in [("Anonymous", "예약된"), ("a@example.com", "이메일"), (" ", "보이는 글자")]:
        send(phone, ".rename", name=name)
        phone.sees(cause, ".rename .refusal")
    send(phone, ".rename", name=f"새 {free}")
    is_signed_in_as(phone, f"새 {free}")
    expect(phone.all(".rename .refusal")).to_be_empty()
    assert phone.fits_the_screen()


def test_a_bots_token_is_shown_once_and_can_be_renewed_and_revoked(visit, service):
    phone = visit("account/bots", person=service.guest(), phone=True)
    send(phone, "form", name="Robo")
    secret = phone.all(".secret code")
    first = service.anonymous(secret.inner_text())
    assert first.ask("Me")["name"] == "Robo"
    assert phone.fits_the_screen()
    start_game([first, service.guest("Rival")])
    phone.press("Games")
    expect(phone.region("The games of Robo")).to_contain_text("Rival")
    phone.press("All your bots")
    phone.sees("Robo", ".listings")
    assert first.token not in phone.page.content() + stored_in(phone)

    phone.press("New token")
    confirm(phone, "New token")
    second = service.anonymous(secret.inner_text())
    assert (is_shut_out(first), is_shut_out(second)) == (True, False)
    phone.press("Revoke")
    confirm(phone, "Revoke")
    phone.sees("It has no token")
    expect(secret).to_have_count(0)
    assert is_shut_out(second)
    phone.press("Delete")
    confirm(phone, "Delete")
    phone.sees("You have no bots.")


def test_a_player_downloads_all_its_data_and_then_deletes_the_account(visit, service):
    ada, name = member(service)
    game, bot = start_game([ada, service.guest()]), bot_of(ada)
    lines = [f"줄 {number}" for number in range(120)]  # More than a page.
    for text in lines:
        ada.ok("Say", gameId=game["id"], text=text)
    desk = visit("account/data", person=ada)
    with desk.page.expect_download() as download:
        desk.press("Download")
    data = json.loads(download.value.path().read_text("utf-8"))
    assert [each["name"] for each in data["account"]] == [name]
    assert sorted(each["text"] for each in data["chat_message"]) == sorted(lines)

    desk.page.get_by_label("I understand").check()
    desk.press("Delete my account")
    desk.sees(f"Delete the account {name} for good?", "dialog")
    assert not is_shut_out(ada)
    confirm(desk, "Delete for good")
    desk.sees("Your account is deleted.")
    assert (is_shut_out(ada), is_shut_out(bot)) == (True, True)
    assert "mh_" not in stored_in(desk)
    desk.go(f"player/{ada.id}").sees("There is no such player")
