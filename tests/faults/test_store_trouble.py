"""While the store is full, hung or short of replicas, clients are told so and nothing breaks."""

import asyncio
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from redis import RedisError

from meeplehall.store.redis.batching import LARGEST_BATCH
from meeplehall.store.redis.connection import CONNECTIONS, TIMEOUT_SECONDS, connect
from tests.faults.calling import Patient, a_move, watch
from tests.faults.cluster import once_ready, start_api, start_worker
from tests.store.test_transactions import commit_together
from tests.support.playing import make_a_move, open_table, start_game
from tests.support.wire import Wire

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def api(module_stores, tmp_path_factory):
    folder, url = tmp_path_factory.mktemp("trouble"), module_stores.url(replicas=1)
    with start_worker(folder, url) as worker, start_api(folder, url) as api:
        once_ready(worker)
        yield api
    assert "Traceback" not in api.log, api.log


@contextmanager
def full(stores):
    primary = stores.primary.redis
    primary.config_set("maxmemory", 1)
    try:
        yield
    finally:
        primary.config_set("maxmemory", 0)


def paused(stores):
    return stores.primary.process.paused()


def without_replica(stores):
    return stores.replica.process.paused()


@pytest.mark.parametrize("trouble", [full, paused, without_replica])
def test_a_move_is_unavailable_and_its_retry_counts_once(stores, api, trouble):
    ada = Patient.guest_of(api)
    game = ada.do("AddBot", gameId=open_table(ada)["id"], level="EASY")
    operation, variables = a_move(game)
    with ada.socket() as socket:
        updates = watch(socket, game)
        assert next(updates)["version"] == 2
        with trouble(stores):
            for _ in range(2):  # The retry is not acknowledged either, even if the move is stored.
                assert ada.hasty.refused(operation, **variables) == "UNAVAILABLE"
        ada.do(operation, **variables)
        assert [next(updates)["version"] for _ in range(2)] == [3, 4]
        game = ada.do(operation, **variables)
    assert (game["version"], game["activeSeats"]) == (4, [0])


def test_a_change_whose_answer_is_lost_still_waits_for_the_replica(stores, tmp_path):
    with Wire(stores.primary.port) as wire:
        url = f"redis://:{stores.password}@127.0.0.1:{wire.port}/0?wait_for_replicas=1"
        with start_api(tmp_path, url) as api:
            people = api.guests(2)
            operation, variables = a_move(start_game(people))
            with without_replica(stores):
                wire.lose_the_answer(to=b"PlayCard")
                assert people[0].refused(operation, **variables) == "UNAVAILABLE"
            assert wire.answers_lost == 1


def test_a_primary_without_its_replica_cannot_say_that_a_request_was_never_stored(stores, tmp_path):
    """It may be a deposed one, whose successor has taken the first attempt."""
    with start_api(tmp_path, stores.url(replicas=1)) as api:
        ada, bob = api.guests(2)
        game = start_game([ada, bob])
        ada.ok("Register", name="Organiser", password="a password")
        cup = ada.ok("CreateParadeTournament", tournament={"name": "Cup"})["tournament"]
        requests = [
            ("NOT_YOUR_TURN", *a_move(game)),
            ("FORBIDDEN", "CancelTournament", {"tournamentId": cup["id"]}),
            ("NOT_FOUND", "AnswerFriendRequest", {"playerId": ada.id, "accept": True}),
            ("INVALID_INPUT", "ReportPlayer", {"playerId": bob.id, "reason": "Too slow."}),
        ]
        for code, operation, variables in requests:
            variables["requestId"] = "again"
            assert bob.refused(operation, **variables) == code
            with without_replica(stores):
                assert bob.refused(operation, **variables) == "UNAVAILABLE", operation


def test_changes_do_not_queue_up_behind_a_replica_that_is_away(stores):
    def stage(transaction):
        transaction.write("INCR", "queue:tried")

    site = SimpleNamespace(redis_url=stores.url(replicas=2), prefix="queue")
    refusals = commit_together(site, *[stage] * (5 * LARGEST_BATCH))
    assert {refusal.code for refusal in refusals} == {"UNAVAILABLE"}
    assert int(stores.primary.redis.get("queue:tried")) == LARGEST_BATCH


def crowd_on(url, size, *command):
    async def call_all():
        async with connect(url) as store:
            calls = (store.execute_command(*command) for _ in range(size))
            return await asyncio.gather(*calls, return_exceptions=True)

    return asyncio.run(call_all())


def test_a_crowd_that_queues_for_connections_is_not_told_of_an_outage(stores):
    direct = f"redis://:{stores.password}@127.0.0.1:{stores.primary.port}/0"
    size, seconds_each = 8 * CONNECTIONS, TIMEOUT_SECONDS / 5
    for url in direct, stores.url():
        assert crowd_on(url, size, "BLPOP", "nothing", seconds_each) == [None] * size


def test_a_crowd_does_not_wait_out_a_hung_store_in_turns(stores):
    with paused(stores):
        errors = crowd_on(stores.url(), 8 * CONNECTIONS, "PING")
    assert all(isinstance(error, RedisError) for error in errors)
    assert sum("No connection available" in str(error) for error in errors) >= 6 * CONNECTIONS


def test_a_full_store_is_still_read_and_watched(stores, api):
    ada = Patient.guest_of(api)
    game = start_game([ada, Patient.guest_of(api)])
    with ada.socket() as socket:
        with full(stores):
            updates = watch(socket, game, version=0)
            assert [next(updates)["version"] for _ in range(2)] == [1, 2]
            assert ada.look(game) == game
            assert "full" in ada.hasty.ask("Resign", gameId=game["id"])["error"]["message"]
        make_a_move(ada, game)
        assert next(updates)["version"] == 3


def test_a_flushed_script_cache_costs_no_refusal(stores, api):
    ada = Patient.guest_of(api)
    game = start_game([ada, Patient.guest_of(api)])
    operation, variables = a_move(game)
    stores.primary.redis.script_flush()
    error = ada.hasty.ask(operation, **variables)["error"]
    assert error is None or "replicas" in error["message"]  # A busy machine can delay those.
    assert ada.look(game)["version"] == 3
