"""Which work the workers take first, and how long HARD thinks."""

import asyncio
from math import inf

import pytest

from meeplehall.store.play.queues import WORKER_QUEUES, queue_named
from meeplehall.store.redis.connection import connect_blocking
from meeplehall.store.redis.keys import Keys
from meeplehall.store.store import Store
from meeplehall_workers.jobs import thinking
from meeplehall_workers.jobs.context import JOB_CONTEXT, JobContext
from meeplehall_workers.queue_order import QueueOrder
from tests.support.playing import SHORT_PILE, once, open_table, start_game
from tests.support.waiting import eventually


def against_bots(person, *levels, kind="Parade", rules=None):
    """The first bot is to move."""
    game = open_table(person, kind, rules, seats=len(levels) + 1, firstSeat=1)
    for level in levels:
        game = person.do("AddBot", gameId=game["id"], level=level)
    return game


def depths(site):
    return {name: count for name in WORKER_QUEUES if (count := len(site.queued(name)))}


def test_each_kind_of_work_has_its_queue_and_metrics_count_it_by_kind(site):
    site.redis.mset({f"{site.prefix}:advising": 1, f"{site.prefix}:serving-all-queues": 1})
    with site.api() as api:
        ada, ben = api.guests(2)
        against_bots(ada, "EASY")
        against_bots(ada, "HARD")
        ada.do("Resign", gameId=start_game([ada, ben])["id"])
        ada.do("Resign", gameId=start_game([ada, ben, api.guest()])["id"])  # Two people play on.
        left = open_table(ada, seats=3)
        for _ in range(2):
            ada.do("AddBot", gameId=left["id"], level="EASY")
        ada.do("Resign", gameId=left["id"])
        with ada.socket() as socket:
            socket.subscribe("HintParade", gameId=start_game([ada, ben])["id"])
            eventually(lambda: depths(site) == {"games": 3, "hard": 1, "hints": 1, "unattended": 1})
            metrics = api.metrics()
    assert (metrics["queue_depth", "games"], metrics["queue_depth", "advice"]) == (5, 1)


def test_a_worker_takes_jobs_by_priority(site, tmp_path):
    done = tmp_path / "done"
    with connect_blocking(site.redis_url) as connection:
        queues = [queue_named(name, connection, Keys(site.prefix)) for name in WORKER_QUEUES]
        for name, queue in reversed(list(zip(WORKER_QUEUES, queues, strict=True)) * 2):
            queue.enqueue(
                "builtins.exec", f"with open({str(done)!r}, 'a') as f: f.write('{name} ')"
            )
        with site.worker():
            eventually(lambda: done.exists() and len(done.read_text().split()) == 10)
    assert (
        done.read_text() == "games games hard hints hard hints advice advice unattended unattended "
    )


def test_when_every_queue_is_full_each_second_of_work_lets_one_lower_job_in():
    order, taken = QueueOrder({"a": 1, "b": 2, "c": 3}), ""
    for _ in range(15):
        taken += order.names[0]
        order.note_job(order.names[0], seconds=0.25)
    assert taken == "aaaabaaaacaaaab"


@pytest.mark.slow
def test_a_worker_runs_the_last_queues_job_before_the_first_queue_is_empty(site):
    with connect_blocking(site.redis_url) as connection:
        first, *_, last = (
            queue_named(each, connection, Keys(site.prefix)) for each in WORKER_QUEUES
        )
        for _ in range(300):
            first.enqueue("time.sleep", 0.25)
        job = last.enqueue("math.sqrt", 1)
        with site.worker():
            eventually(lambda: not connection.exists(job.key))
        assert first.count >= 200


@pytest.mark.parametrize(
    ("queue", "jobs", "attended_ms", "unattended_ms"),
    [
        ("advice", 10, inf, inf),
        ("unattended", 10, inf, 50),
        ("hard", 10, 50, 50),
        ("hints", 2, 250, 250),
        ("games", 200, 5, 5),
    ],
)
def test_hard_thinks_less_the_more_jobs_wait(site, queue, jobs, attended_ms, unattended_ms):
    site.redis.rpush(f"rq:queue:{site.prefix}-{queue}", *range(jobs))
    store = Store(site.redis_url, Keys(site.prefix))
    with asyncio.Runner() as loop:
        token = JOB_CONTEXT.set(JobContext(store, None, loop, 500))
        allowed = [thinking.allowed_ms(is_attended=each) for each in (True, False)]
        JOB_CONTEXT.reset(token)
        loop.run(store.close())
    assert allowed == [attended_ms, unattended_ms]


def test_a_search_ends_when_its_limit_falls():
    limits = [inf, inf, 0]
    batches = thinking.budget_of(60_000, lambda: limits.pop(0)).batches()
    assert max(batches) < 1
    assert limits == []


@pytest.mark.slow
def test_tables_with_no_person_are_played_to_the_end(site):
    with site.api() as api:
        ada, watcher = api.guests(2)
        games = [
            open_table(ada, "Carcassonne", {"tiles": SHORT_PILE}, seats=3, visibility="PUBLIC")
            for _ in range(3)
        ]
        for game in games * 2:
            ada.do("AddBot", gameId=game["id"], level="HARD")
        ada.ok("DeleteAccount")
        eventually(lambda: depths(site) == {"unattended": 3})
        with site.worker():
            for game in games:
                assert once(watcher, game, status="FINISHED")["result"]["reason"] == "PLAYED_OUT"


@pytest.mark.slow
def test_work_moves_to_the_base_queues_while_only_earlier_workers_run(site):
    with site.api() as api:
        ada, ben = api.guests(2)
        game = against_bots(ada, "HARD")
        [job] = eventually(lambda: site.queued("hard"))
        assert job.startswith(f"{site.prefix}-games-{game['id']}-")

        site.redis.set(f"{site.prefix}:advising", "yes")  # All that such a worker writes.
        eventually(lambda: site.queued() == [job])
        against_bots(ada, "HARD")
        with ada.socket() as socket:
            socket.subscribe("HintParade", gameId=start_game([ada, ben])["id"])
            eventually(lambda: depths(site) == {"games": 2, "advice": 1})
