"""What request ids cost, and when they are forgotten."""

import time
from uuid import uuid4

import pytest

from meeplehall.hall.play.idempotency import Request
from meeplehall.store.play.receipts import RECEIPT_SECONDS, Receipt
from meeplehall.store.redis.keys import Keys
from meeplehall.tables.players import Player
from tests.archive.games import left_redis, rows, with_archive
from tests.support.playing import make_a_move, start_game
from tests.support.stocking import with_store

ADA, GAME = Player("player_1"), "game_" + "0" * 24
MIDNIGHT = 20_000 * RECEIPT_SECONDS


async def leave_receipt(store, key, outcome):
    await store.format.upgrade()
    store.receipts.stage(transaction := store.transaction(), key, outcome)
    return await transaction.commit()


@pytest.mark.parametrize("moves", [44, 137, 250])
def test_a_move_s_request_id_takes_40_bytes_at_most(site, moves):
    async def play(store):
        for number in range(moves):
            assert await leave_receipt(store, Request(ADA, str(uuid4())).key(GAME, number), GAME)

    with_store(site, play)
    assert site.redis.memory_usage(Keys(site.prefix).receipts(GAME), 0) <= 40 * moves


@pytest.mark.parametrize("scope", [GAME, "create"])
@pytest.mark.parametrize(
    ("seconds_later", "is_known"), [(-20, True), (RECEIPT_SECONDS, True), (86_500, False)]
)
def test_a_request_id_counts_for_24_hours(site, monkeypatch, scope, seconds_later, is_known):
    """Just after midnight, so that a clock which is behind shows another day."""
    key = Request(ADA, "a").key(scope, "asked")
    site.redis.hset(Keys(site.prefix).game(GAME), "revision", "1")

    async def retry(store):
        monkeypatch.setattr(time, "time", lambda: MIDNIGHT + 10)
        assert await leave_receipt(store, key, "made")
        monkeypatch.setattr(time, "time", lambda: MIDNIGHT + 10 + seconds_later)
        return await store.receipts.outcome(key), await leave_receipt(store, key, "again")

    assert with_store(site, retry) == (("made", False) if is_known else (None, True))


@pytest.mark.slow
def test_the_archive_drops_a_game_s_request_ids_after_24_hours(site, tmp_path):
    url = f"sqlite:///{tmp_path}/archive.db"
    with site.api("--archive-url", url, "--archive-after", "1s") as api:
        ada, _ = people = api.guests(2)
        game = make_a_move(ada, start_game(people), requestId="a")
        ada.do("Resign", gameId=game["id"])
        with site.worker():
            left_redis(site, game)

    def left_after(seconds):
        at = time.time() + seconds
        with_archive(site, url, lambda s: s.archive.write(lambda w: w.delete_expired_receipts(at)))
        return len(rows(url, "receipts"))

    assert [left_after(RECEIPT_SECONDS - 600), left_after(RECEIPT_SECONDS + 60)] == [1, 0]


def test_a_stored_receipt_keeps_its_meaning():
    assert Receipt.decode("r8zOcgHJw4A7") == Receipt(0xAFCCCE72, 1_800_000_000, "7")
