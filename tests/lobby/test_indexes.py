"""Filtered lists: right for every filter, at a page's cost, whichever release wrote the games."""

import json
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import pytest
from redis import Redis

from meeplehall.games import carcassonne, parade
from meeplehall.hall.paging import cursor_of
from meeplehall.store.redis.repository import SortKey
from meeplehall.tables.match import Status, Table, Visibility
from tests.store.specimen import NOTHING_EXPIRES
from tests.support.playing import make_a_move, open_table, start_game
from tests.support.service import Service, Site, run
from tests.support.stocking import add_games, fewest_calls
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

SPECIMEN = Path(__file__).parents[1] / "store" / "format_1.backup.jsonl"

PAGE = """query($filter: GameFilter!, $first: Int!, $after: String) {
  %s(filter: $filter, first: $first, after: $after) {
    edges { cursor node { __typename id status table { seats rated turnSeconds } } }
    pageInfo { hasNextPage endCursor }
  }
}"""

CHOICES = {
    "kind": [None, "PARADE", "CARCASSONNE"],
    "statuses": [None, ["WAITING"], ["PLAYING", "ABANDONED"], ["SCORING", "FINISHED"]],
    "seats": [None, 2],
    "rated": [None, True],
    "hasClock": [None, False],
}
FILTERS = [dict(zip(CHOICES, values, strict=True)) for values in product(*CHOICES.values())]
FILTERS += [{"statuses": []}, {"seats": -2}, {"seats": 21}, {"rated": False, "hasClock": True}]


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    """With a store of its own, so that Redis's counts are these tests' alone."""
    with Service(tmp_path_factory.mktemp("indexes")) as service:
        yield service
    assert "Traceback" not in service.log


@pytest.fixture
def own(api, tmp_path):
    site = Site(tmp_path, api.redis_url, "meeplehall")
    with site.redis:
        yield site


def edges(person, field, only, first=100):
    """Of all pages, each of which must be full but for the last."""
    found, after = [], None
    while True:
        page = person.ask(PAGE % field, filter=only, first=first, after=after)
        found += page["edges"]
        if not page["pageInfo"]["hasNextPage"]:
            return found
        assert len(page["edges"]) == first
        after = page["pageInfo"]["endCursor"]


def ids(person, field, **only):
    return [edge["node"]["id"] for edge in edges(person, field, only)]


def fits(game, only):
    facts = game["table"] | {
        "kind": game["__typename"].removesuffix("Game").upper(),
        "hasClock": game["table"]["turnSeconds"] is not None,
    }
    return all(
        wanted is None
        or (game["status"] in wanted if name == "statuses" else facts[name] == wanted)
        for name, wanted in only.items()
    )


def check_every_filter(person):
    for field in ("lobby", "myGames"):
        whole = edges(person, field, {})
        assert whole
        for only in FILTERS:
            expected = [edge for edge in whole if fits(edge["node"], only)]
            found = edges(person, field, only, first=7)
            assert [edge["node"] for edge in found] == [edge["node"] for edge in expected], only
            if field == "lobby":  # A cursor of myGames also names its snapshot.
                assert found == expected, only


@contextmanager
def unindexed(site):
    """What happens meanwhile leaves the indexes as they were, as the first release does."""

    def derived():
        return [*redis.keys(f"{site.prefix}:index:*"), f"{site.prefix}:categories"]

    with Redis.from_url(site.redis_url) as redis:
        before = {key: redis.dump(key) for key in derived()}
        yield
        with redis.pipeline() as pipeline:
            pipeline.delete(*derived())
            for key in filter(before.get, before):
                pipeline.restore(key, 0, before[key], replace=True)
            pipeline.execute()


def game(status, seats=2):
    return Table(seats, Visibility.PUBLIC), parade.Options(), status


def test_every_filter_gives_the_order_of_the_whole_list(api, own):
    ada = api.guest()
    tables = [
        Table(seats, Visibility.PUBLIC, turn_seconds=clock, rated=rated)
        for seats, clock, rated in product([2, 3], [None, 9999], [False, True])
    ]
    add_games(own, ada.id, [*product(tables, [parade.Options(), carcassonne.Options()], Status)])
    check_every_filter(ada)


@pytest.mark.parametrize("is_indexed", [True, False])
@pytest.mark.parametrize(
    ("field", "status"),
    [("lobby", Status.WAITING), ("myGames", Status.WAITING), ("myGames", Status.ABANDONED)],
)
def test_a_filtered_page_reads_only_its_own_games(api, own, field, status, is_indexed):
    ada, only = api.guest(), {"seats": 6, "statuses": [status]}
    games = [game(status, 6), *[game(status)] * 300]
    if is_indexed:
        wanted, *_ = add_games(own, ada.id, games)
    else:
        with unindexed(own):
            wanted, *_ = add_games(own, ada.id, games)
        assert wanted.id in ids(ada, field, **only)
    calls = fewest_calls(own.redis, lambda: ids(ada, field, **only))
    assert ids(ada, field, **only)[0] == wanted.id
    assert 0 < calls["hget"] < 15
    assert calls.total() < 150


def test_a_page_of_challenges_reads_only_its_own_tables(api, own):
    ada, ben = api.guests(2)
    with unindexed(own):
        tables = add_games(own, ada.id, [game(Status.WAITING)] * 100, challenged_id=ben.id)
    tables += add_games(own, ada.id, [game(Status.WAITING)] * 100, challenged_id=ben.id)
    ben.do("AnswerChallenge", gameId=tables.pop().id, accept=True)
    newest_first = sorted(((table.opened_at, table.id) for table in tables), reverse=True)
    assert [each["id"] for each in ben.all_of("OpenChallenges")] == [i for _, i in newest_first]
    ben.do("AnswerChallenge", gameId=tables.pop().id, accept=False)
    calls = fewest_calls(own.redis, lambda: ben.ask("OpenChallenges"))
    assert len(ben.ask("OpenChallenges")["edges"]) == 20
    assert 0 < calls["hget"] < 40


def test_a_move_writes_no_index(api, own):
    ada, ben = api.guests(2)
    started = start_game([ada, ben])
    with own.redis.monitor() as monitor:
        make_a_move(ada, started)
        own.redis.echo("done")
        commands = " ".join(iter(lambda: monitor.next_command()["command"], "ECHO done"))
    assert f"games:{ada.id}" in commands
    assert ":categories" not in commands
    assert ":index:ended" not in commands


def test_games_that_the_first_release_changes_are_still_found(api, own):
    ada, ben = api.guests(2)
    oldest = ada.do("CancelGame", gameId=open_table(ada)["id"])
    filled, closed = (open_table(ada, visibility="PUBLIC") for _ in range(2))
    with unindexed(own):  # Each list stays as long as its index.
        ben.do("JoinGame", inviteCode=filled["inviteCode"])
        ada.do("CancelGame", gameId=closed["id"])
        own.redis.zrem(f"{own.prefix}:games:{ada.id}", oldest["id"])
        opened = [open_table(ada, visibility="PUBLIC", seats=5)["id"] for _ in range(2)]
    assert ids(ada, "myGames", statuses=["PLAYING"]) == [filled["id"]]
    assert ids(ada, "myGames", statuses=["ABANDONED"]) == [closed["id"]]
    eventually(lambda: set(ids(ada, "lobby", seats=5)) == set(opened))


def test_an_unreadable_game_hides_no_other(api, own):
    ada = api.guest()
    with unindexed(own):
        broken, whole = add_games(own, ada.id, [game(Status.ABANDONED)] * 2)
    own.redis.delete(f"{own.prefix}:game:{broken.id}")
    assert ids(ada, "myGames", seats=2) == [whole.id]


def test_a_released_backup_restored_into_a_running_service_is_filtered_rightly(site):
    tokens = json.loads(SPECIMEN.with_name("format_1.seen.jsonl").read_text().splitlines()[0])
    with site.api(*NOTHING_EXPIRES) as api:
        assert ids(api.anonymous(), "lobby", seats=2) == []
        flags = ["--redis-url", site.redis_url, "--key-prefix", site.prefix]
        run("restore", SPECIMEN, *flags).check_returncode()
        ada, ben = map(api.anonymous, tokens)
        check_every_filter(ada)
        assert len(ben.all_of("OpenChallenges")) == 1
        index = f"{site.prefix}:index:ended:{ada.ask('Me')['id']}"
        assert site.redis.zpopmax(index)  # As if its building had been cut off.
        assert len(ids(ada, "myGames", statuses=["FINISHED", "ABANDONED"])) == 4
        assert site.redis.zcard(index) == 4
        guest_id = ben.ask("Me")["id"]
        eventually(lambda: site.redis.zrange(f"{site.prefix}:expiry", 0, -1) == [guest_id])


def test_a_page_among_tied_ratings_reads_no_others(api, own):
    players = [f"player_{number:024}" for number in range(5000)]
    own.redis.zadd(f"{own.prefix}:leaders:Parade:people", dict.fromkeys(players, 1.5))
    sent = own.redis.info("stats")["total_net_output_bytes"]
    for last, below in [(players[2500], 2500), (players[2500] + "gone", 2501), (players[2], 2)]:
        after = cursor_of(SortKey(1.5, last))
        query = """query($after: String) {
          leaderboard(kind: PARADE, first: 3, after: $after) { edges { cursor node { rank } } }
        }"""
        assert api.anonymous().ask(query, after=after)["edges"] == [
            {"cursor": cursor_of(SortKey(1.5, player)), "node": {"rank": 1}}
            for player in players[:below][::-1][:3]
        ]
    assert own.redis.info("stats")["total_net_output_bytes"] - sent < 100_000
