"""Jobs that wait, are lost, run twice or fail."""

import subprocess
import sys

import pytest
from redis import Redis
from rq import Queue
from rq.serializers import JSONSerializer

from meeplehall.store.play.queues import GAMES, queue_named
from meeplehall.store.redis.connection import connect_blocking
from meeplehall.store.redis.keys import Keys
from tests.play.test_advice import PARADE
from tests.support.playing import SHORT_PILE, once, open_table, play_my_seat, play_on, start_game
from tests.support.waiting import eventually

# The product's own worker, but for bots whose search throws in Parade and cheats in Carcassonne.
WITH_BROKEN_BOTS = """
from dataclasses import replace
from meeplehall.cli import main
from meeplehall.games import carcassonne, parade
from meeplehall.games.plans import Plan
from meeplehall_workers.bots.catalog import BOTS

cheat = [Plan((carcassonne.PlaceTile(40, 40, 0),), 0.0)]
BOTS[parade.View] = replace(BOTS[parade.View], rank=lambda *given: 1 / 0)
BOTS[carcassonne.Position] = replace(BOTS[carcassonne.Position], rank=lambda *given: cheat)
main()
"""


@pytest.mark.slow
def test_work_waits_for_a_worker_outlives_its_job_and_counts_once(site):
    with site.api() as api:
        people = api.guests(2)
        scoring = play_on(people, start_game(people, "Carcassonne", {"tiles": SHORT_PILE}))
        with_bot = people[0].do("AddBot", gameId=open_table(people[0], firstSeat=1)["id"])
        jobs = eventually(lambda: len(site.queued()) == 2 and site.queued())

        queue = Queue(
            f"{site.prefix}-games", Redis.from_url(site.redis_url), serializer=JSONSerializer
        )
        calls = [(job.func_name, job.args) for job in queue.jobs]
        site.redis.delete(queue.key)
        eventually(lambda: sorted(site.queued()) == sorted(jobs))
        assert people[0].look(scoring)["status"] == "SCORING"
        assert people[0].look(with_bot) == with_bot

        repeats = [queue.enqueue_call(function, args) for function, args in calls * 3]
        with site.worker(), site.worker():
            eventually(lambda: not site.redis.exists(*(job.key for job in repeats)))  # Succeeded.
            finished = once(people[0], scoring, status="FINISHED")
            moved = once(people[0], with_bot, activeSeats=[0])
        assert finished["version"] == scoring["version"] + 1
        assert moved["version"] == with_bot["version"] + 1
        [left] = site.redis.zrange(f"{site.prefix}:due", 0, -1)
        assert "Alarm" in left


@pytest.mark.slow
def test_a_failed_search_is_logged_and_a_legal_move_is_made(site):
    with site.api() as api, site.worker(command=[sys.executable, "-c", WITH_BROKEN_BOTS]) as worker:
        ada = api.guest()
        for kind, rules in (("Parade", {}), ("Carcassonne", {"tiles": SHORT_PILE})):
            game = ada.do("AddBot", gameId=open_table(ada, kind, rules)["id"], level="HARD")
            assert play_my_seat(ada, game)["status"] == "FINISHED"
        game = start_game([ada, api.guest()])
        assert ada.refused("HintParade", gameId=game["id"]) == "UNAVAILABLE"
    assert "The search failed" in worker.log
    assert "ZeroDivisionError" in worker.log
    assert "ILLEGAL_MOVE" in worker.log


def test_the_api_process_loads_no_kernels():
    loaded = subprocess.run(
        [sys.executable, "-c", "import sys, meeplehall.cli.serving; print(*sys.modules)"],
        capture_output=True,
        text=True,
        check=True,
    ).stdout.split()
    assert "meeplehall.api.app" in loaded
    assert not {"numba", "meeplehall_workers"} & set(loaded)


@pytest.mark.slow
def test_advice_comes_back_after_the_store_has_lost_its_data(site):
    with site.api() as api, site.worker():
        site.redis.delete(*site.redis.keys(f"{site.prefix}:*"), f"rq:workers:{site.prefix}-advice")
        ada = api.guest()
        eventually(lambda: ada.ask("AdviseParade", position=PARADE, thinkMs=1)["moves"])


@pytest.mark.slow
def test_a_job_that_fails_is_logged_and_kept_and_the_next_one_runs(site):
    with connect_blocking(site.redis_url) as connection, site.worker() as worker:
        queue = queue_named(GAMES, connection, Keys(site.prefix))
        failing, fine = (queue.enqueue("math.sqrt", number) for number in (-1, 1))
        eventually(lambda: not connection.exists(fine.key))
        assert failing.get_status() == "failed"
    assert "ValueError" in worker.log


@pytest.mark.slow
def test_jobs_of_a_later_release_fail_with_one_warning_and_the_next_one_runs(site):
    with connect_blocking(site.redis_url) as connection:
        queue = queue_named(GAMES, connection, Keys(site.prefix))
        functions = ["later.play", "meeplehall_workers.jobs.turns.later", "math.sqrt"]
        unknown = [queue.enqueue(function) for function in functions]
        connection.hset(unknown[-1].key, "data", b"\xff")
        fine = queue.enqueue("math.sqrt", 1)
        with site.worker() as worker:
            eventually(lambda: not connection.exists(fine.key))
        assert {job.get_status() for job in unknown} == {"failed"}  # So a sweep enqueues them.
    assert worker.log.count("a worker that has its function") == 1
    assert "Traceback" not in worker.log
