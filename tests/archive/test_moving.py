"""Each step of a game's move, with a crash or another process coming in between."""

import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from meeplehall.store.archive.database import Database
from meeplehall.store.archive.tables import METADATA
from meeplehall.store.redis.keys import Keys
from tests.archive.games import closed_table, left_redis, rows, texts, with_archive
from tests.support.playing import at_once
from tests.support.service import Service
from tests.support.waiting import eventually


@pytest.fixture
def url(new_archive):
    return new_archive()


@pytest.fixture
def ada(site, url):
    """At a service that archives nothing by itself."""
    with site.api("--archive-url", url, "--archive-after", "99d") as api:
        yield api.guest()


def move(site, url, game):
    with_archive(site, url, lambda store: store.ended.move_to_archive([game["id"]]))


def move_with(site, url, game, *, before_saving=lambda: None, after_saving=lambda: None):
    async def work(store):
        save = store.archive.save

        async def save_between(*arguments):
            await asyncio.to_thread(before_saving)
            is_saved = await save(*arguments)
            await asyncio.to_thread(after_saving)
            return is_saved

        store.archive.save = save_between
        await store.ended.move_to_archive([game["id"]])

    with_archive(site, url, work)


def is_in_redis(site, game):
    return site.redis.exists(Keys(site.prefix).game(game["id"]))


@pytest.mark.slow
def test_a_game_that_is_in_both_stores_counts_once(site, url, ada):
    game = closed_table(ada)
    ada.ok("Say", gameId=game["id"], text="One")

    def crash():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        move_with(site, url, game, after_saving=crash)
    assert is_in_redis(site, game)
    assert [each["id"] for each in ada.all_of("MyGames")] == [game["id"]]
    move(site, url, game)
    assert not is_in_redis(site, game)
    assert [len(rows(url, table)) for table in ("games", "player_games", "messages")] == [1, 1, 1]


@pytest.mark.sampled(4)
@pytest.mark.parametrize("moment", ["before_saving", "after_saving"])
@pytest.mark.parametrize("change", ["Say", "Rematch"])
def test_a_game_that_changes_on_its_way_stays_in_redis(site, url, ada, change, moment):
    game, variables = closed_table(ada), {"text": "Wait"} if change == "Say" else {}
    move_with(site, url, game, **{moment: lambda: ada.ok(change, gameId=game["id"], **variables)})
    assert is_in_redis(site, game)
    move(site, url, game)
    [row] = rows(url, "games")
    assert texts(ada, game) == ["Wait"] if change == "Say" else row.rematch_id


@pytest.mark.slow
def test_a_slow_process_does_not_overwrite_a_later_copy(site, url, ada):
    game = closed_table(ada)

    def overtake():
        ada.ok("Say", gameId=game["id"], text="Later")
        move(site, url, game)

    move_with(site, url, game, before_saving=overtake)
    assert texts(ada, game) == ["Later"]


@pytest.mark.slow
def test_a_slow_process_does_not_bring_an_earlier_copy_back(site, url, ada):
    move(site, url, game := closed_table(ada))
    overtakes = [lambda: (ada.ok("Say", gameId=game["id"], text="Later"), move(site, url, game))]

    async def bring_back(store):
        read = store.archive.read

        async def read_slowly(query):
            found = await read(query)
            if overtakes:
                await asyncio.to_thread(overtakes.pop())
            return found

        store.archive.read = read_slowly
        await store.ended.keep_in_redis(store.transaction(), game["id"])

    with_archive(site, url, bring_back)
    assert is_in_redis(site, game)
    assert texts(ada, game) == ["Later"]


@pytest.mark.slow
@pytest.mark.parametrize("moment", ["before_saving", "after_saving"])
def test_an_account_that_is_deleted_on_the_way_leaves_nothing(site, url, ada, moment):
    game = closed_table(ada)
    ada.ok("Say", gameId=game["id"], text="Secret")
    move_with(site, url, game, **{moment: lambda: ada.ok("DeleteAccount")})
    assert "Secret" not in str(rows(url, "messages"))
    move(site, url, game)
    assert [(row.author_id, row.text) for row in rows(url, "messages")] == [(None, None)]
    assert rows(url, "player_games") == []


def test_games_move_while_the_same_process_cleans_up_after_guests(site, url, ada):
    game = closed_table(ada)

    async def work(store):
        moving = asyncio.create_task(store.ended.move_to_archive([game["id"]]))

        async def clean_up():
            while not moving.done():
                await store.archive.write_in_steps(lambda it: it.delete_list_of("player_gone"))

        await asyncio.gather(moving, clean_up(), clean_up())

    with_archive(site, url, work)
    assert not is_in_redis(site, game)


@pytest.mark.slow
def test_games_that_are_not_kept_leave_the_archive_whole(site, url):
    with site.api("--archive-url", url, "--archive-after", "1s") as api:
        game = closed_table(ada := api.guest())
        ada.ok("Say", gameId=game["id"], text="One", requestId="a")
        left_redis(site, game)
    tables = "games", "player_games", "messages", "receipts"
    assert all(rows(url, table) for table in tables)
    with site.api("--archive-url", url, "--keep-finished", "1s") as api:
        ada = ada.at(api)
        eventually(lambda: ada.look(game) is None)
        assert ada.refused("Say", gameId=game["id"], text="One", requestId="a") == "NOT_FOUND"
    assert not any(rows(url, table) for table in tables)


def test_the_migrations_make_the_tables_that_the_code_uses(url):
    Database(url).migrate()
    engine = create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), METADATA) == []


@pytest.mark.slow
def test_processes_that_start_at_once_share_a_new_archive(site, url, tmp_path):
    flags = "--redis-url", site.redis_url, "--key-prefix", site.prefix, "--archive-url", url
    starts = [lambda n=n: Service(tmp_path / str(n), *flags) for n in range(3)]
    for api in at_once(*starts):
        with api:
            assert api.guest().all_of("MyGames") == []
    assert len(rows(url, "state")) == 1
