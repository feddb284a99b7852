"""The numbers for each day, and those in /metrics."""

from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from tests.admin.standings import won
from tests.support.operator import ADMIN_TOKEN, Operator
from tests.support.people import Person
from tests.support.playing import open_table, start_game
from tests.support.waiting import PATIENCE, eventually

DAYS = """query($after: String) { days(first: 2, after: $after) {
  nodes { date signUps } pageInfo { hasNextPage endCursor }
} }"""


def totals(operator):
    """Of all days, as midnight may come during a test."""
    total = Counter()
    for day in operator.runs("numbers"):
        total.update({name: count for name, count in day.items() if name != "date"})
    return total


def a_day_that_lasts():
    """Today or, in its last minute, the next day once it has begun."""
    day = (datetime.now(UTC) + timedelta(seconds=PATIENCE)).date()
    eventually(lambda: datetime.now(UTC).date() == day, 2 * PATIENCE)
    return day


def test_games_count_as_they_begin_and_end(service):
    operator, (ada, ben) = Operator(service), service.guests(2)
    before = totals(operator)
    won(ada, ben)
    ada.do("CancelGame", gameId=open_table(ada)["id"])
    operator.runs("games", "end", start_game([ada, ben])["id"], "--reason", "Stalling", "--yes")
    start_game([ada, ben])
    added = totals(operator) - before
    assert added["gamesBegun"] == 3
    assert added["gamesAbandoned"] == 1
    assert added["gamesFinished"] >= 1  # Bots may be playing out another test's game.


@pytest.mark.slow
def test_a_player_counts_once_on_any_number_of_processes(site):
    with site.api("--admin-token", ADMIN_TOKEN) as api, site.api() as other:
        today = a_day_that_lasts()
        operator, (ada, ben, _) = Operator(api), api.guests(3)
        ada.ok("Register", name="Ada", password="a password")
        bot = Person.of(other, ada.at(other).ok("CreateBot", name="Robo"))
        game = start_game([ben, bot, ada])
        open_table(ben.at(other))
        with ada.socket() as socket:
            next(socket.subscribe("GameUpdates", gameId=game["id"]))
            eventually(lambda: other.metrics()["players_online",] == 1)
        eventually(lambda: totals(operator)["activePlayers"] >= 3)
        assert totals(operator) == Counter(
            signUps=3, registrations=1, activePlayers=3, gamesBegun=1
        )
        metrics = other.metrics()
        assert metrics["unfinished_games",] == 2
        assert (metrics["sign_ups_today",], metrics["games_begun_today",]) == (3, 1)

        days = [str(today - timedelta(days=back)) for back in range(3)]
        site.redis.set(f"{site.prefix}:first-day", days[2])
        site.redis.set(f"{site.prefix}:day:{days[2]}:sign_ups", 7)
        assert [(day["date"], day["signUps"]) for day in operator.all_of(DAYS)] == list(
            zip(days, [3, 0, 7], strict=True)
        )
