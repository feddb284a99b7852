"""`meeplehall export`, and the client's lists."""

import asyncio
import json
import subprocess

import pytest

from meeplehall.client import Client, Status, records_of
from meeplehall.games import carcassonne, parade
from meeplehall.store.redis.keys import Keys
from meeplehall.tables.match import Table, Visibility
from meeplehall.tables.record_files import read_record
from meeplehall.tables.records import check_record
from tests.support.people import Person
from tests.support.playing import start_game
from tests.support.service import COMMAND, Site, clean_environment, run
from tests.support.stocking import add_games
from tests.support.waiting import PATIENCE

NAME = "Robo \u2603"


@pytest.fixture(scope="module")
def stocked(idle, tmp_path_factory):
    """An API with the usual limits, and a bot with 45 finished games, of which 5 are public."""
    site = Site(tmp_path_factory.mktemp("export"), idle.redis_url)
    with site.redis, site.api(MEEPLEHALL_LIMIT="guests=1000") as api:
        owner = api.guest()
        bot = Person.of(api, owner.ok("CreateBot", name=NAME))
        games = [(Table(), parade.Options(), Status.FINISHED)] * 40
        games += [(Table(visibility=Visibility.PUBLIC), carcassonne.Options(), Status.FINISHED)] * 5
        games += [(Table(), parade.Options(), Status.ABANDONED)]
        matches = add_games(site, bot.id, games, is_bot=True)[:45]
        start_game([bot, api.guest()], "Carcassonne", visibility="PUBLIC")
        yield site, api, owner, bot, sorted(matches, key=lambda m: (m.at, m.id), reverse=True)


def export(caller, *arguments):
    token = {"MEEPLEHALL_TOKEN": caller.token} if caller.token else {}
    return run("export", *arguments, MEEPLEHALL_URL=caller.service.url, **token)


def ids(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line)["id"] for line in result.stdout.splitlines()]


@pytest.mark.slow
def test_a_bot_and_its_owner_get_all_its_games_and_a_stranger_the_public_ones(stocked):
    _, api, owner, bot, matches = stocked
    result = export(bot)
    assert ids(result) == [match.id for match in matches]
    assert result.stderr == "Exported 45 games.\n"
    assert result.stdout.isascii()
    for line in result.stdout.splitlines():
        check_record(record := read_record(line))
        assert (record.players[0].id, record.players[0].name) == (bot.id, NAME)
    assert export(owner, f" {NAME.upper()} ").stdout.splitlines() == result.stdout.splitlines()

    strangers = export(api.anonymous(), bot.id)
    assert ids(strangers) == [m.id for m in matches if m.table.visibility is Visibility.PUBLIC]
    assert "only public games" in strangers.stderr


def test_an_export_takes_one_game_and_what_ended_since_a_time(stocked):
    *_, bot, matches = stocked
    since = matches[30].at
    assert ids(export(bot, "--game", "Parade", "--since", since.isoformat())) == [
        match.id for match in matches if match.at >= since and match.rules is parade.RULES
    ]


@pytest.mark.slow
def test_an_export_waits_out_a_rate_limit_and_loses_nothing(stocked, caplog):
    site, *_, bot, matches = stocked

    async def read(url):
        found = []
        async with Client(url, bot.token) as client:
            async for record in records_of(client):
                found.append(record["id"])
                if len(found) in (3, 20):  # Before a record, and before a page.
                    site.redis.set(Keys(site.prefix).rate("requests", bot.id), 1000, ex=2)
        return found

    with site.api(MEEPLEHALL_LIMIT="requests=1000") as strict:
        assert asyncio.run(read(strict.url)) == [match.id for match in matches]
    assert caplog.text.count("Waiting. The limit is 1000") >= 2


def test_an_export_ends_quietly_when_its_reader_has_had_enough(stocked):
    _, api, _, bot, matches = stocked
    command = [*COMMAND, "export", "--url", api.url, "--token", bot.token]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=clean_environment(), **pipes) as process:
        assert json.loads(process.stdout.readline())["id"] == matches[0].id
        process.stdout.close()
        process.wait(PATIENCE)
        assert b"Error" not in process.stderr.read()


@pytest.mark.slow
def test_an_export_names_what_is_wrong(stocked):
    _, api, owner, *_ = stocked
    twins = [owner.ok("CreateBot", name="Twin")["player"]["id"] for _ in range(2)]
    for caller, arguments, cause in [
        (api.anonymous(), [], "Name a player, or give your token"),
        (api.anonymous(), ["Nobody"], "No player has the id 'Nobody'"),
        (api.anonymous(), ["twin"], twins[0]),
        (api.anonymous("mh_wrong"), ["Twin"], "token"),
        (owner, ["--since", "yesterday"], "Write it as"),
    ]:
        result = export(caller, *arguments)
        assert (bool(result.returncode), result.stdout) == (True, "")
        assert cause in result.stderr
        assert "Traceback" not in result.stderr


def test_the_client_pages_through_whole_games_within_the_usual_limits(stocked):
    _, api, owner, bot, matches = stocked

    async def read():
        async with Client(api.url, owner.token) as client:
            finished = client.games(bot_id=bot.id, statuses=[Status.FINISHED])
            assert [game.id async for game in finished] == [match.id for match in matches]
            public = [game async for game in client.public_games()]
            assert [game.status for game in public] == [Status.PLAYING, *[Status.FINISHED] * 5]
            spare, _ = await client.create_bot("Spare")
            await client.delete_bot(spare.id)
            assert spare.id not in [each["player"]["id"] for each in owner.all_of("MyBots")]

    asyncio.run(read())
