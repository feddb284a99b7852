"""What a sweep does with things that it cannot read, as in a rolling upgrade."""

import asyncio
import time

import pytest
from msgspec import json

from meeplehall.store.play.agenda import Alarm
from meeplehall.store.redis.keys import Keys
from meeplehall.store.store import Store
from meeplehall.tables.waits import Scoring
from tests.support.playing import open_table
from tests.support.waiting import eventually

UNREADABLE = [b'{"type":"Scoring"}', b"[]", b"", b"\xff", b'{"type":"Scoring","game_id":"\xff"}']
UNREADABLE += [b'{"type":"Pairing","round":%d}' % number for number in range(120)]
"""More than two batches."""

NOW = 1_000_000


@pytest.fixture
def sweep(site, monkeypatch):
    """Claims what is overdue at a given time, with so many sweepers at once."""

    async def claim():
        store = Store(site.redis_url, Keys(site.prefix))
        items = [item async for batch in store.agenda.claim_overdue(50) for item in batch]
        await store.close()
        return items

    async def together(sweepers):
        claims = await asyncio.gather(*(claim() for _ in range(sweepers)))
        return sorted((item for items in claims for item in items), key=json.encode)

    def sweep(at, sweepers=1):
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda: at)
            return asyncio.run(together(sweepers))

    return sweep


def put(site, items, due_at):
    stored = [item if isinstance(item, bytes) else json.encode(item) for item in items]
    site.redis.zadd(Keys(site.prefix).due, dict.fromkeys(stored, due_at))


def due_times(site):
    return set(site.redis.zmscore(Keys(site.prefix).due, UNREADABLE))


def test_unknown_items_stay_due_for_another_process_and_block_no_known_one(site, sweep, caplog):
    put(site, UNREADABLE, NOW - 0.5)
    put(site, [Alarm("a")], NOW - 0.5)
    put(site, [Scoring("b")], NOW)
    assert sweep(NOW) == [Alarm("a"), Scoring("b")]
    assert sweep(NOW) == []
    assert due_times(site) == {NOW - 0.5}
    assert caplog.records == []


def test_unknown_items_that_nobody_takes_are_postponed_with_one_warning(site, sweep, caplog):
    put(site, UNREADABLE, NOW - 2)
    put(site, [Scoring("b")], NOW)
    assert sweep(NOW) == [Scoring("b")]
    assert due_times(site) == {NOW + 10}
    assert len(caplog.records) == 1

    assert sweep(NOW + 10.5) == [Scoring("b")]
    assert due_times(site) == {NOW + 10}


def test_of_several_sweepers_only_one_gets_each_item(site, sweep):
    items = [Scoring(f"{number:03}") for number in range(200)]
    put(site, items, NOW)
    assert sweep(NOW, sweepers=4) == items


@pytest.mark.slow
def test_clocks_jobs_and_deletion_go_on_past_what_cannot_be_read(site):
    keys, broken = Keys(site.prefix), [f"game_{number}" for number in range(60)]
    for game_id in broken:
        site.redis.hset(keys.game(game_id), "match", '{"game":"of a later release"}')
    site.redis.zadd(keys.ended, dict.fromkeys(broken, 1))
    put(site, [*UNREADABLE, *map(Alarm, broken), Scoring("lost")], 1)

    with site.api("--abandon-after", "1s", "--keep-finished", "1s") as api:
        game = open_table(api.guest())
        eventually(lambda: not site.redis.exists(keys.game(game["id"])))
        eventually(lambda: site.queued() == [f"{site.prefix}-games-lost"])
    assert set(site.redis.zrange(keys.ended, 0, -1)) == set(broken)
    assert None not in due_times(site)
    for message in "left to another release", "The clock of", "stays in Redis":
        assert api.log.count(message) == 1
