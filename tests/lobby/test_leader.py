"""One elected process matches tickets."""

import signal
from datetime import timedelta

import pytest

from meeplehall.games import carcassonne
from meeplehall.games.plans import BotLevel
from meeplehall.hall.clock import now
from meeplehall.tables.match import Table
from meeplehall.tables.matching import Ticket, Wish
from meeplehall.tables.players import Player
from tests.support.stocking import add_accounts, with_store
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


def check_matching(api):
    people = api.guests(2)
    for person in people:
        person.ok("QueueForParade")
    assert eventually(lambda: people[0].ask("MyTicket")["gameId"])


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_another_process_takes_over_from_the_leader(site, stop):
    lease = f"{site.prefix}:lease"
    with site.api() as first:
        leader = eventually(lambda: site.redis.get(lease))
        with site.api() as second:
            check_matching(second)
            assert site.redis.get(lease) == leader
            first.stop(stop)
            if stop is signal.SIGTERM:
                assert site.redis.get(lease) != leader
            check_matching(second)


def test_only_the_leader_reads_tickets_and_each_only_once(site):
    site.redis.set(f"{site.prefix}:lease", "another process")
    with site.api() as api, site.redis.monitor() as monitor:

        def commands_until(word, times):
            seen = []
            while sum(command.startswith(word) for command in seen) < times:
                if site.prefix in (command := monitor.next_command()["command"]):
                    seen.append(command)
            return [command.split()[0] for command in seen]

        api.guest().ok("QueueForParade")
        assert "HSCAN" not in commands_until(f"GET {site.prefix}:lease", 3)
        site.redis.delete(f"{site.prefix}:lease")
        assert commands_until(f"HSCAN {site.prefix}:waiting ", 3).count("MGET") == 1


def test_tickets_that_cannot_be_read_or_seated_stop_no_others(site):
    async def add_impossible_ticket(store):
        await add_accounts(store, ["p"])
        wish = Wish(Table(), carcassonne.Options(tiles=("no tile",)), 0, BotLevel.EASY)
        transaction = store.transaction()
        store.tickets.stage(transaction, None, Ticket("t", Player("p"), wish, 25, now()))
        assert await transaction.commit()

    with_store(site, add_impossible_ticket)
    site.redis.hset(f"{site.prefix}:waiting", "player_x", "ticket_x")
    site.redis.set(f"{site.prefix}:ticket:player_x", '{"id": 1}')
    with site.api() as api:
        check_matching(api)
        api.says("A ticket failed")
        assert api.log.count("skips a ticket") == 1


def test_a_slow_ticket_expires_after_three_days_and_a_released_one_after_ten_minutes(site):
    wish = Wish(Table(turn_seconds=86_400), carcassonne.Options(), None, BotLevel.EASY)
    waits = {"a": timedelta(days=2), "b": timedelta(days=3), "c": timedelta(minutes=10)}

    async def add_tickets(store):
        for name, waited in waits.items():
            ticket = Ticket(name, Player(name), wish, 25, now() - waited, is_slow=name != "c")
            store.tickets.stage(transaction := store.transaction(), None, ticket)
            assert await transaction.commit()

    with_store(site, add_tickets)
    with site.api():
        eventually(lambda: site.redis.hkeys(f"{site.prefix}:waiting-slow") == ["a"])
        eventually(lambda: not site.redis.exists(f"{site.prefix}:waiting"))
