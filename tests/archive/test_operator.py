"""The operator changes games that are in the archive, and they stay changed."""

import asyncio
from functools import partial

import pytest
from redis import Redis

from tests.admin.standings import REMOVE, VOID, paired, registered, standing, won
from tests.archive.games import archived, closed_table, left_redis, texts, with_archive
from tests.support.operator import ADMIN_TOKEN, Operator
from tests.support.playing import at_once


@pytest.mark.slow
def test_an_archived_game_is_voided_once(archiving):
    operator, ada, ben = Operator(archiving), registered(archiving), registered(archiving)
    kept = won(ada, ben, paired(ada, ben))
    before = [standing(ada), standing(ben)]
    game = won(ada, ben, paired(ada, ben))
    archived(archiving, kept, game)

    answers = at_once(*[partial(operator.ask, VOID, id=game["id"])] * 4)
    assert [answer["error"] for answer in answers].count(None) == 1
    archived(archiving, game)
    assert operator.refused(VOID, id=game["id"]) == "WRONG_PHASE"
    assert [standing(ada), standing(ben)] == before
    assert [each["isVoided"] for each in operator.runs("games", "of", ada.id)] == [True, False]


def test_a_game_that_is_voided_in_redis_leaves_nothing_there(archiving):
    ada, ben = archiving.guests(2)
    new = standing(ada)
    game = won(ada, ben)
    Operator(archiving).ok(VOID, id=game["id"])
    archived(archiving, game)
    with Redis.from_url(archiving.redis_url) as redis:
        assert not redis.exists(f"meeplehall:index:ended:{ada.id}")
    assert standing(ada) == new


def test_a_line_is_removed_from_an_archived_chat(archiving):
    operator, ada = Operator(archiving), archiving.guest()
    game = closed_table(ada)
    for text in ("Hello", "An insult"):
        ada.ok("Say", gameId=game["id"], text=text)
    archived(archiving, game)
    operator.ok(REMOVE, id=game["id"], number=2)
    archived(archiving, game)
    assert texts(ada, game) == ["Hello", None]
    assert operator.runs("chat", "show", game["id"])[1]["isRemoved"]


@pytest.mark.slow
def test_a_line_that_is_removed_on_its_way_to_the_archive_does_not_come_back(site, new_archive):
    url = new_archive()
    with site.api("--archive-url", url, "--admin-token", ADMIN_TOKEN) as api:
        ada = api.guest()
        game = closed_table(ada)
        ada.ok("Say", gameId=game["id"], text="An insult")

        async def remove_in_between(store):
            save = store.archive.save

            async def late_save(*batch):
                await asyncio.to_thread(Operator(api).ok, REMOVE, id=game["id"], number=1)
                return await save(*batch)

            store.archive.save = late_save
            await store.ended.move_to_archive([game["id"]])
            store.archive.save = save
            await store.ended.move_to_archive([game["id"]])

        with_archive(site, url, remove_in_between)
        left_redis(site, game)
        assert texts(ada, game) == [None]
