"""While the store is full, hung or short of replicas, clients are told so and nothing breaks."""

from contextlib import contextmanager

import pytest

from tests.faults.calling import Patient, a_move, watch
from tests.faults.cluster import once_ready, start_api, start_worker
from tests.support.playing import make_a_move, open_table, start_game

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
