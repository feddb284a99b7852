"""What an operator watches and turns: metrics, logs, warnings, and several processes."""

import json
import signal

import httpx
import psutil
import pytest
from redis import Redis
from websockets.exceptions import ConnectionClosed

from tests.support.playing import make_a_move, once, open_table, start_game
from tests.support.service import Service
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


def test_metrics_count_what_happens_and_can_be_kept_private(site):
    with site.api("--metrics-token", "sesame", "--log-format", "json") as api:
        assert api.http.get("/metrics").status_code == 401
        key = {"headers": {"Authorization": "Bearer sesame"}}
        ada = api.guest()
        game = make_a_move(ada, ada.do("AddBot", gameId=open_table(ada)["id"], level="EASY"))
        ada.refused("StartGame", gameId=game["id"])
        eventually(site.queued)
        with ada.socket() as socket:
            next(socket.subscribe("GameUpdates", gameId=game["id"]))
            now = api.metrics(**key)
        assert now["moves_total", "PlayCard"] == now["refusals_total", "WRONG_PHASE"] == 1
        assert now["subscribers",] == now["queue_depth", "games"] == now["store_up",] == 1
        assert now["queue_age_seconds", "games"] > 0
        assert now["operation_seconds_count", "mutation"] == 5

        with site.worker():
            once(ada, game, activeSeats=[0])
        later = api.metrics(**key)
        assert later["bot_seconds_count", "EASY", "Parade"] == 1
        assert later["subscribers",] == later["queue_depth", "games"] == 0

        site.redis.hset(f"{site.prefix}:game:{game['id']}", "match", "{}")
        ada.fails("Game", id=game["id"])
    [line] = (json.loads(line) for line in api.log.splitlines() if "Fault" in line)
    assert (line["level"], line["logger"]) == ("ERROR", "meeplehall.api.errors")
    assert "Traceback" in line["exception"]


def test_a_redis_that_can_lose_data_is_warned_of(tmp_path, idle):
    assert "Redis" not in idle.log
    with Service(tmp_path) as owner, Redis.from_url(owner.redis_url) as store:
        store.config_set("maxmemory-policy", "allkeys-lru", "appendonly", "no")
        with Service(tmp_path, "--redis-url", owner.redis_url) as guest:
            assert "evicts keys" in guest.log
            assert "no append-only file" in guest.log


def test_several_processes_share_a_port_are_kept_alive_and_drain_together(tmp_path):
    with Service(tmp_path, "--processes", 2) as service:
        [first] = eventually(lambda: service.children("--listener-fd"))
        first.kill()
        [second] = eventually(lambda: [c for c in service.children("--listener-fd") if c != first])
        people = service.guests(2)
        game = start_game(people)
        service.http.close()  # So that the next request makes a new connection.
        service.http = httpx.Client(base_url=service.url[:-8], timeout=60, trust_env=False)
        with service.paused():
            game = make_a_move(people[0], game)
            socket = people[1].socket()
            updates = socket.subscribe("GameUpdates", gameId=game["id"])
            next(updates)
        with people[1].socket() as other:
            make_a_move(other, other.look(game))
        assert next(updates)["version"] == 4
        assert service.metrics()["moves_total", "PlayCard"] == 2

        assert service.stop(signal.SIGTERM) == 0
        with pytest.raises(ConnectionClosed) as closed:
            next(updates)
    assert closed.value.rcvd.code == 1012, "Service restart, on which clients reconnect."
    assert not psutil.pid_exists(second.pid)
    assert "Traceback" not in service.log


def test_a_full_store_answers_queries_with_rate_limits_on(tmp_path):
    with Service(tmp_path) as service, Redis.from_url(service.redis_url) as store:
        game = open_table(service.guest(), visibility="PUBLIC")
        store.config_set("maxmemory", 1)
        assert service.anonymous().look(game)["version"] == 1
        assert service.anonymous().refused("SignInAsGuest", name="Ben") == "UNAVAILABLE"
