"""Finding, renaming, exporting and deleting players, and resetting a password."""

import json

import pytest

from tests.admin.players import (
    PASSWORD,
    WHY,
    actions_on,
    bot_of,
    is_shut_out,
    registered,
    signed_in,
)
from tests.support.operator import ADMIN_TOKEN, Operator
from tests.support.playing import start_game

FIND = """query ($name: String!, $first: Int!, $after: String) {
  findPlayers(name: $name, first: $first, after: $after) {
    nodes { id } pageInfo { hasNextPage endCursor }
  }
}"""


def test_players_bots_and_guests_are_each_found_once_whatever_the_pages_size(operator, idle, name):
    ada = registered(idle, f"{name} Ada")
    people = [ada, bot_of(ada, f"{name} bot"), idle.guest(f"{name}1"), idle.guest(name.upper())]
    for first in (1, 2, 3, 100):
        found = [each["id"] for each in operator.all_of(FIND, name=name, first=first)]
        assert found[:2] == [each.id for each in people[:2]]
        assert sorted(found) == sorted(each.id for each in people)
    assert [each["id"] for each in operator.runs("players", "find", f" {ada.id} ")] == [ada.id]
    assert operator.types("players", "find", f"{name}?").output == "None.\n"


@pytest.mark.slow
def test_players_who_have_just_resigned_are_found_once(site, name):
    with site.api("--admin-token", ADMIN_TOKEN) as api:
        site.redis.set(f"{site.prefix}:expiry-scan", "paused")
        people = [registered(api, name), api.guest(f"{name}1"), api.guest(f"{name}2")]
        site.redis.zadd(f"{site.prefix}:expiry", {each.id: 0 for each in people})
        found = Operator(api).all_of(FIND, name=name, first=1)
    assert sorted(each["id"] for each in found) == sorted(each.id for each in people)


def test_an_account_is_shown_with_its_bots_and_what_was_done_to_it(operator, idle, name):
    ada = registered(idle, name)
    bot = bot_of(ada, "Helper")
    operator.runs("players", "mute", ada.id, "--reason", "Spam in\nthe chat")
    shown = operator.runs("players", "show", ada.id)
    assert (shown["name"], shown["hasPassword"], shown["isGuest"]) == (name, True, False)
    assert shown["bots"] == [{"id": bot.id, "name": "Helper"}]
    [action] = shown["actions"]
    assert (action["detail"], action["reason"]) == ("for good", "Spam in the chat")
    lines = [line.split() for line in operator.types("players", "show", ada.id).output.splitlines()]
    assert ["hasPassword", "yes"] in lines
    assert [bot.id, "Helper"] in lines


def test_a_renamed_player_signs_in_with_the_new_name_which_must_be_free(operator, idle, name):
    ada, _ = registered(idle, f"{name} rude"), registered(idle, f"{name} taken")
    refused = operator.types("players", "rename", ada.id, f"{name} TAKEN", *WHY)
    assert (refused.exit_code, "Another account" in refused.stderr) == (1, True)
    operator.runs("players", "rename", ada.id, name, *WHY)
    assert ada.ask("Me")["name"] == name
    assert signed_in(idle, name).id == ada.id
    assert actions_on(operator, ada.id) == ["renamePlayer"]


def test_a_reset_leaves_the_new_password_as_the_only_way_in(operator, idle, name):
    ada, nobody = registered(idle, name), idle.anonymous()
    code = ada.ok("CreateRecoveryCode", password=PASSWORD)["code"]
    password = operator.runs("players", "reset-password", ada.id, *WHY)["password"]
    assert is_shut_out(ada)
    assert nobody.refused("SignIn", name=name, password=PASSWORD) == "UNAUTHENTICATED"
    recovery = {"name": name, "code": code, "newPassword": PASSWORD}
    assert nobody.refused("RecoverAccount", **recovery) == "UNAUTHENTICATED"
    assert signed_in(idle, name, password).id == ada.id
    assert password not in operator.types("audit", "--about", ada.id).output + idle.log
    guests = operator.types("players", "reset-password", idle.guest().id, *WHY)
    assert "has no password" in guests.stderr


def test_an_export_is_the_players_own_and_is_there_for_a_banned_one_too(operator, idle):
    ada, ben = idle.guests(2)
    ada.ok("Say", gameId=start_game([ada, ben])["id"], text="Hello")
    assert operator.runs("players", "export", ada.id, *WHY) == ada.all_of("ExportMyData")
    operator.runs("players", "ban", ada.id, *WHY)
    account, *_ = operator.runs("players", "export", ada.id, *WHY)
    assert [ban["until"] for ban in json.loads(account["json"])["bans"]] == [None]
    assert actions_on(operator, ada.id) == ["exportPlayer", "banPlayer", "exportPlayer"]


def test_deleting_asks_first_and_the_log_outlasts_the_account(operator, idle, name):
    ada = registered(idle, name)
    bot = bot_of(ada)
    assert operator.types("players", "delete", ada.id, *WHY, input="n\n").exit_code == 1
    assert not is_shut_out(ada)
    operator.runs("players", "ban", ada.id, *WHY)
    operator.runs("players", "delete", ada.id, "--yes", *WHY)
    for gone in (ada, bot):
        assert "No player has" in operator.types("players", "show", gone.id).stderr
    assert "No player has" in operator.types("players", "delete", ada.id, "--yes", *WHY).stderr
    assert actions_on(operator, ada.id) == ["banPlayer", "deletePlayer"]
    assert name not in operator.types("audit", "--about", ada.id).output
