"""Guests, tokens and bot accounts."""

import pytest
import redis

from tests.support.people import Person
from tests.support.playing import open_table, start_game
from tests.support.service import Service

HONEST = [
    "\u2764\ufe0f",
    "1\ufe0f\u20e3",
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    "\U0001fae8",  # Newer than the Unicode data of Python 3.11.
    "علی\u200cرضا",  # noqa: RUF001
    "ශ්\u200dරී",
    "葛\U000e0100城",
    "Маша Smith",
    "Anonymous Ann",
    "Hardy bot",
]


def test_a_guest_is_known_by_its_token(idle):
    ada = idle.guest("Ada")
    assert ada.ask("Me") == {
        "id": ada.id,
        "name": "Ada",
        "isBot": False,
        "isGuest": True,
        "botLevel": None,
        "botSkill": None,
    }
    assert idle.anonymous().ask("Me") is None


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  Ada ", "Ada"),
        ("\u1112\u1161\u11ab", "한"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ('<b>"*: {x}', '<b>"*: {x}'),
        ("x" * 40, "x" * 40),
        *((name, name) for name in HONEST),
    ],
)
def test_a_name_in_any_script_stays_text(idle, typed, stored):
    assert idle.guest(typed).ask("Me")["name"] == stored


@pytest.mark.parametrize(
    "name", ["", " ", "\u200b", "\u3164", "x" * 41, "a\nb", "a\0", "a\u202eb", "\ud800"]
)
def test_a_name_that_cannot_be_shown_is_refused(idle, name):
    assert idle.anonymous().refused("SignInAsGuest", name=name) == "INVALID_INPUT"


@pytest.mark.parametrize(
    "name",
    ["\ufe0f", "\u034f", "\u17b4", "\u180b", "\U000e0100", "\u2800", "\ufe0f \u200d\u034f"],
    ids=ascii,
)
def test_a_name_of_invisible_characters_is_refused(idle, name):
    error = idle.anonymous().ask("SignInAsGuest", name=name)["error"]
    assert error["message"] == "A name needs at least one visible character."


@pytest.mark.parametrize(
    ("name", "reserved"),
    [
        ("Anonymous", "Anonymous"),
        ("\u0410N0NYMOUS", "Anonymous"),
        ("Anonyrnous\ufe0f", "Anonymous"),
        ("hard  BOT", "Hard bot"),
        ("Easy\u2800b\u03bft", "Easy bot"),
        ("Medium bot", "Medium bot"),
        ("Random\u00a0bot", "Random bot"),
    ],
)
def test_nobody_registers_the_name_of_a_deleted_account_or_a_built_in_bot(idle, name, reserved):
    guest = idle.guest(name)
    guest.ok("CreateBot", name=name)
    error = guest.ask("Register", name=name, password="correct horse")["error"]
    assert error["code"] == "INVALID_INPUT"
    assert f'"{reserved}" and names like it are reserved' in error["message"]


def test_a_bad_token_never_makes_a_spectator(idle):
    game = open_table(idle.guest(), visibility="PUBLIC")
    forger = idle.anonymous("mh_forged")
    assert forger.ask("Me") is None
    assert forger.fails("Game", id=game["id"]) == "UNAUTHENTICATED"
    assert forger.fails("TileKinds") == "UNAUTHENTICATED"
    joining = forger.ask("JoinGame", inviteCode=game["inviteCode"])
    assert (joining["error"]["code"], joining["game"]) == ("UNAUTHENTICATED", None)
    assert forger.ask("StartGame", gameId=game["id"])["game"] is None
    with forger.socket() as socket:
        assert socket.fails("GameUpdates", gameId=game["id"]) == "UNAUTHENTICATED"
    assert forger.ok("SignInAsGuest", name="Anew")["token"]


def test_changes_and_notices_need_a_token(idle):
    nobody = idle.anonymous()
    assert nobody.refused("CreateParadeGame") == "UNAUTHENTICATED"
    assert nobody.refused("CreateBot", name="Robo") == "UNAUTHENTICATED"
    assert nobody.fails("MyBots") == "UNAUTHENTICATED"
    with nobody.socket() as socket:
        assert socket.fails("MyTurns") == socket.fails("MyChallenges") == "UNAUTHENTICATED"


def test_the_store_holds_no_token(idle):
    token = idle.guest().token.encode()
    with redis.Redis.from_url(idle.redis_url) as store:
        assert store.keys("meeplehall:token:*")
    files = list((idle.data_dir / "store").rglob("*.aof"))
    assert files
    assert not any(token in file.read_bytes() for file in files)


def test_a_bot_account_is_marked_as_a_bot_everywhere(idle):
    owner = idle.guest()
    bot = Person.of(idle, owner.ok("CreateBot", name="Robo"))
    marked = {"id": bot.id, "name": "Robo", "isBot": True, "isGuest": False}
    marked |= {"botLevel": None, "botSkill": None}
    assert bot.ask("Me") == marked
    assert owner.ask("MyBots")["nodes"] == [{"player": marked, "hasToken": True}]
    assert start_game([owner, bot])["seats"][1]["player"] == marked
    assert bot.refused("CreateBot", name="Junior") == "FORBIDDEN"


def test_only_its_owner_revokes_and_renews_a_bots_token(idle):
    owner, stranger = idle.guests(2)
    bot = Person.of(idle, owner.ok("CreateBot", name="Robo"))
    for operation in ("RevokeBotToken", "RenewBotToken"):
        assert stranger.refused(operation, botId=bot.id) == "NOT_FOUND"
        assert bot.refused(operation, botId=bot.id) == "NOT_FOUND"
        assert owner.refused(operation, botId=stranger.id) == "NOT_FOUND"
        assert owner.refused(operation, botId="*") == "NOT_FOUND"

    renewed = Person.of(idle, owner.ok("RenewBotToken", botId=bot.id))
    assert (bot.ask("Me"), renewed.ask("Me")) == (None, bot.player)
    for _ in range(2):
        owner.ok("RevokeBotToken", botId=bot.id)
    assert renewed.ask("Me") is None
    assert owner.ask("MyBots")["nodes"][0]["hasToken"] is False
    assert Person.of(idle, owner.ok("RenewBotToken", botId=bot.id)).ask("Me") == bot.player


def test_a_revoked_token_ends_its_open_subscriptions(idle):
    owner = idle.guest()
    bot = Person.of(idle, owner.ok("CreateBot", name="Robo"))
    game = start_game([owner, bot])
    with bot.socket() as socket:
        turns, updates = socket.answers("MyTurns"), socket.answers("GameUpdates", gameId=game["id"])
        assert "errors" not in next(updates)
        owner.ok("RevokeBotToken", botId=bot.id)
        for answers in (turns, updates):
            [last] = answers
            assert last["errors"][0]["extensions"]["code"] == "UNAUTHENTICATED"
            assert not last.get("data")
        assert socket.refused("CreateParadeGame") == "UNAUTHENTICATED"


@pytest.mark.slow
def test_a_player_owns_twenty_bots_unless_rate_limits_are_off(idle, tmp_path):
    owner = idle.guest()
    for _ in range(20):
        owner.ok("CreateBot", name="Robo")
    assert owner.refused("CreateBot", name="Robo") == "RATE_LIMITED"
    with Service(tmp_path, "--redis-url", idle.redis_url, MEEPLEHALL_RATE_LIMITS="off") as lax:
        owner.at(lax).ok("CreateBot", name="Robo")
    assert len(owner.all_of("MyBots")) == 21
