"""A refusal's `reason` and `until`, for clients that have their own words."""

from datetime import UTC, datetime, timedelta

from tests.admin.players import WHY, registered
from tests.support.playing import start_game

ERROR = "{ error { code reason until } }"


def test_each_refusal_of_a_name_has_its_reason(site, tmp_path):
    (words := tmp_path / "words").write_text("darn")
    with site.api("--banned-words", words) as api:
        registered(api, "Marta")
        ada = registered(api, "Ada")
        rename = f"mutation ($name: String!) {{ rename(name: $name) {ERROR} }}"
        reasons = {
            "MARTA": "NAME_TAKEN",
            "Anonymous": "NAME_RESERVED",
            "ada@example.com": "NAME_LIKE_EMAIL",
            "Darn it": "BANNED_WORD",
            " ": None,
        }
        assert {name: ada.ask(rename, name=name)["error"]["reason"] for name in reasons} == reasons


def test_a_block_a_mute_and_a_ban_are_told_apart_and_say_when_they_end(idle, operator):
    ada, bo = idle.guests(2)
    say = f'mutation {{ say(gameId: "{start_game([ada, bo])["id"]}", text: "Hi") {ERROR} }}'
    operator.runs("players", "mute", ada.id, *WHY)
    assert ada.ask(say)["error"] == {"code": "FORBIDDEN", "reason": "MUTED", "until": None}
    ada.ok("BlockPlayer", playerId=bo.id)
    assert bo.ask(say)["error"] == {"code": "FORBIDDEN", "reason": "BLOCKED", "until": None}

    operator.runs("players", "ban", ada.id, "--for", "2h", *WHY)
    error = ada.ask(say)["error"]
    assert (error["code"], error["reason"]) == ("UNAUTHENTICATED", "BANNED")
    time_left = datetime.fromisoformat(error["until"]) - datetime.now(UTC)
    assert timedelta(hours=1) < time_left <= timedelta(hours=2)
    assert ada.send("MyTokens")["errors"][0]["extensions"] == error
