"""What stays of guests who do not return, and of deleted accounts."""

import io
import json
import sys
from datetime import timedelta

import pytest

from meeplehall.games import parade
from meeplehall.hall.clock import now
from meeplehall.store.backup.restoring import restore
from meeplehall.store.backup.taking import back_up
from meeplehall.store.live.messages import Message
from meeplehall.store.redis.connection import connect_blocking
from meeplehall.store.redis.keys import Keys
from meeplehall.tables.match import Status, Table
from meeplehall.tables.players import Player
from tests.support.people import Person
from tests.support.playing import once, open_table, start_game
from tests.support.stocking import add_games, with_store
from tests.support.waiting import eventually

PASSWORD = "correct horse battery"
SHORT_LIVES = ["--token-lifetime", "3s"]

A_YEAR_AHEAD = """
import datetime, meeplehall.cli, meeplehall.hall.clock

class Ahead(datetime.datetime):
    @staticmethod
    def now(zone):
        return datetime.datetime.now(zone) + datetime.timedelta(days=365)

meeplehall.hall.clock.datetime = Ahead
meeplehall.cli.main()
"""


def keys_of(site, person):
    found = site.redis.keys(f"{site.prefix}:*{person.id}")
    return sorted(key.split(":")[1] for key in found)


def account_of(site, person):
    return json.loads(site.redis.hget(f"{site.prefix}:player:{person.id}", "account"))


def bot_of(api, owner, name="Robo"):
    return Person.of(api, owner.ok("CreateBot", name=name))


def commands_of_a_round(site):
    """Waits until the clean-up has had a whole round. Each begins by reading its scan's cursor."""
    seen = ""
    with site.redis.monitor() as monitor:
        while seen.count(f"GET {site.prefix}:expiry-scan") < 4:
            seen += monitor.next_command()["command"]
    return seen


@pytest.mark.slow
def test_an_expired_guest_goes_with_its_bots_unless_it_played_or_a_bot_is_in_use(site):
    with site.api(*SHORT_LIVES) as api:
        member = api.guest()
        member.ok("Register", name="Ada", password=PASSWORD)
        members_bot = bot_of(api, member)
        unused, player, owner = api.guests(3)
        unused_bots = [bot_of(api, each) for each in (unused, unused, player, owner)]
        busy_bot, playing_bot = bot_of(api, owner), bot_of(api, unused, "Veteran")
        game = open_table(busy_bot, seats=4)
        for guest in (player, playing_bot):
            guest.do("JoinGame", inviteCode=game["inviteCode"])
        busy_bot.do("CancelGame", gameId=game["id"])

        def kept():
            assert busy_bot.ask("Me")
            return [keys_of(site, each) for each in (player, playing_bot, unused, *unused_bots)]

        eventually(lambda: kept() == [["player"]] * 2 + [[]] * 5)
        names = [seat["player"]["name"] for seat in busy_bot.look(game)["seats"]]
        assert names == ["Robo", "Guest 1", "Veteran"]
        assert account_of(site, owner)["bot_ids"] == [busy_bot.id]

        eventually(lambda: not site.redis.exists(f"{site.prefix}:expiry"))
        assert keys_of(site, owner) == []
        for each in (player, playing_bot, busy_bot, member, members_bot):
            assert keys_of(site, each) == ["player"]
        assert len(site.redis.keys(f"{site.prefix}:token:*")) == 2
    assert "Traceback" not in api.log


@pytest.mark.slow
def test_guests_of_the_first_release_are_found_and_those_in_a_game_wait(site):
    with site.api() as api:
        unused, *playing = api.guests(3)
        bot = bot_of(api, unused)
        start_game(playing)
    site.redis.delete(f"{site.prefix}:expiry", f"{site.prefix}:expiry-scan")
    with site.api("--token-lifetime", "1s"):
        eventually(lambda: keys_of(site, unused) == keys_of(site, bot) == [])
        assert all("games" in keys_of(site, each) for each in playing)


@pytest.mark.slow
def test_the_clean_up_reads_no_account_that_is_not_due(site):
    with site.api() as api:
        eventually(lambda: site.redis.get(f"{site.prefix}:expiry-scan") == "done")
        api.guests(5)
        seen = commands_of_a_round(site)
    assert f"ZRANGEBYSCORE {site.prefix}:expiry" in seen
    assert f"{site.prefix}:player" not in seen


@pytest.mark.slow
def test_a_clock_that_jumps_ahead_deletes_nobody(site):
    with site.api() as api:
        ada, ben = api.guests(2)
        bot, game = bot_of(api, ben), open_table(ada)
        ada.do("CancelGame", gameId=game["id"])
        commands_of_a_round(site)
    with site.api(command=[sys.executable, "-c", A_YEAR_AHEAD]) as api:
        assert ada.at(api).fails("MyGames") == "UNAUTHENTICATED"
        commands_of_a_round(site)
    with site.api() as api:
        assert [each.at(api).ask("Me")["id"] for each in (ben, bot)] == [ben.id, bot.id]
        assert [each["id"] for each in ada.at(api).all_of("MyGames")] == [game["id"]]


@pytest.mark.slow
def test_the_clean_up_catches_up_after_downtime(site):
    site.redis.set(f"{site.prefix}:expiry-time", (now() - timedelta(minutes=15)).isoformat())
    with site.api("--token-lifetime", "1s") as api:
        ada = api.guest()
        eventually(lambda: keys_of(site, ada) == [])


@pytest.mark.slow
def test_the_clean_up_rests_during_a_restore(site):
    """A game that ends meanwhile lists those who left it, whose accounts may be yet to come."""
    with site.api() as api:
        ada = api.guest()
        ada.do("CancelGame", gameId=open_table(ada)["id"])
        back_up(
            raw := connect_blocking(site.redis_url), Keys(site.prefix), None, file := io.BytesIO()
        )
        site.redis.delete(*site.redis.keys(f"{site.prefix}:*{ada.id}"))
        games, is_paused = f"{site.prefix}:games:{ada.id}", iter([False, True])

        class HalfRestored(io.StringIO):
            """A restore reads its file twice, and writes during the second reading."""

            def __iter__(self):
                if next(is_paused):
                    site.redis.zadd(games, {"game": 1})
                    site.redis.zadd(f"{site.prefix}:expiry", {ada.id: 0})
                    commands_of_a_round(site)
                    assert site.redis.exists(games)
                return super().__iter__()

        with raw:
            restore(raw, Keys(site.prefix), None, HalfRestored(file.getvalue().decode()))
        assert len(ada.all_of("MyGames")) == 1


def test_a_bot_counts_as_a_new_guest(site):
    with site.api(MEEPLEHALL_LIMIT="guests=2") as api:
        ada = api.guest()
        bot_of(api, ada)
        assert ada.refused("CreateBot", name="One more") == "RATE_LIMITED"
        assert api.anonymous().refused("SignInAsGuest", name="Ben") == "RATE_LIMITED"


@pytest.mark.slow
def test_a_long_history_is_deleted_in_small_transactions(site):
    with site.api() as api:
        ada = api.guest()
        games = add_games(site, ada.id, [(Table(), parade.Options(), Status.ABANDONED)] * 1200)

        async def talk(store):
            for game in games[:8]:
                for number in range(1, 251):
                    message = Message(game.id, number, now(), Player(ada.id), "Hello")
                    store.chats.stage(transaction := store.transaction(), message)
                    assert await transaction.commit()

        with_store(site, talk)
        with site.redis.monitor() as monitor:
            ada.ok("DeleteAccount")
            writes = [0]
            while (
                command := monitor.next_command()["command"]
            ) != f"ZREM {site.prefix}:deleting {ada.id}":
                if command.startswith(f"SET {site.prefix}:committed"):
                    writes.append(0)
                writes[-1] += command.startswith(f"LSET {site.prefix}")
    assert (sum(writes), max(writes)) == (2000, 500)
    assert keys_of(site, ada) == []
    assert "Hello" not in "".join(site.redis.lrange(f"{site.prefix}:chat:{games[0].id}", 0, -1))


@pytest.mark.slow
def test_a_game_that_ends_after_its_player_is_deleted_leaves_no_list(site):
    with site.api("--abandon-after", "2s") as api:
        ada, ben, cy = api.guests(3)
        game = start_game([ada, ben, cy])
        ada.ok("DeleteAccount")
        once(ben, game, status="ABANDONED")
        assert "index" in keys_of(site, ben)
        eventually(lambda: keys_of(site, ada) == [])


def test_a_change_of_profile_is_published(site):
    with site.api() as api, site.redis.pubsub(ignore_subscribe_messages=True) as pubsub:
        ada = api.guest()
        pubsub.psubscribe(f"{site.prefix}:*")
        assert pubsub.get_message(timeout=5) is None  # The subscription's own answer.
        for operation, variables in [
            ("Register", {"name": "Ada", "password": PASSWORD}),
            ("DeleteAccount", {}),
        ]:
            ada.ok(operation, **variables)
            heard = iter(lambda: pubsub.get_message(timeout=5), None)
            assert any(f"profile:{ada.id}" in each["channel"] + each["data"] for each in heard)
