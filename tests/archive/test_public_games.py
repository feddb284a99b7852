"""The list of everybody's public games, in Redis and in the archive."""

from itertools import product

import pytest
from redis import Redis
from sqlalchemy import Pool, create_engine, event, text

from meeplehall.games import carcassonne, parade
from meeplehall.store.archive.database import Database
from meeplehall.store.lobby.categories import Filter
from meeplehall.tables.match import Status, Table, Visibility
from tests.admin.standings import VOID
from tests.archive.games import archived, left_redis, resigned_game, rows, with_archive
from tests.support.operator import Operator
from tests.support.playing import once
from tests.support.stocking import add_games, counting
from tests.support.waiting import eventually

HOST = "player_" + "h" * 24
LIST = """query($filter: GameFilter! = {}, $first: Int! = 3, $after: String) {
  publicGames(filter: $filter, first: $first, after: $after) {
    nodes { id } pageInfo { hasNextPage endCursor }
  }
}"""


def listed(api, **only):
    return [game["id"] for game in api.anonymous().all_of(LIST, filter=only)]


def public(status, options=None, **table):
    return Table(visibility=Visibility.PUBLIC, **table), options or parade.Options(), status


def in_order(matches):
    def order(match):
        is_over = match.status.is_over
        return not is_over, match.at if is_over else match.opened_at, match.id

    return [match.id for match in sorted(matches, key=order, reverse=True)]


def move_to_archive(site, url, matches):
    with_archive(site, url, lambda store: store.ended.move_to_archive([m.id for m in matches]))
    left_redis(site, *({"id": match.id} for match in matches))


@pytest.mark.slow
def test_games_in_play_come_first_and_archived_ones_last_under_every_filter(site, new_archive):
    url = new_archive()
    with site.api("--archive-url", url) as api:
        kinds = parade.Options(), carcassonne.Options()
        terms = list(product(kinds, (2, 3), (None, 9000)))
        old, recent, playing = (
            add_games(site, HOST, [public(status, o, seats=s, turn_seconds=t) for o, s, t in terms])
            for status in (Status.FINISHED, Status.FINISHED, Status.PLAYING)
        )
        hidden = [
            (Table(visibility=visibility), kinds[0], status)
            for visibility in (Visibility.PRIVATE, Visibility.UNLISTED)
            for status in (Status.PLAYING, Status.FINISHED)
        ]
        hidden = add_games(site, HOST, [*hidden, public(Status.WAITING), public(Status.ABANDONED)])
        move_to_archive(site, url, [*old, *(each for each in hidden if each.status.is_over)])

        shown = [*old, *recent, *playing]
        assert listed(api) == in_order(shown)
        assert listed(api, statuses=["PLAYING"]) == in_order(playing)
        assert listed(api, statuses=["FINISHED"]) == in_order([*old, *recent])
        assert listed(api, statuses=["WAITING", "ABANDONED"]) == listed(api, rated=True) == []
        assert listed(api, kind="PARADE", seats=3, hasClock=False) == in_order(
            match
            for match in shown
            if (match.options, match.table.seats, match.table.has_clock) == (kinds[0], 3, False)
        )
        assert site.redis.zcard(f"{site.prefix}:index:public") == len(recent) + len(playing)


def test_a_game_is_listed_from_its_start_and_once_after_a_return_from_the_archive(archiving):
    ada, ben = archiving.guests(2)
    table = {"visibility": "PUBLIC", "seats": 5}
    game = ada.do("CreateParadeGame", table=table)
    ben.do("JoinGame", inviteCode=game["inviteCode"])
    assert game["id"] not in listed(archiving)
    ada.do("StartGame", gameId=game["id"])
    assert game["id"] in listed(archiving, statuses=["PLAYING"], seats=2)
    ben.do("Resign", gameId=game["id"])
    archived(archiving, game)
    ada.ok("Say", gameId=game["id"], text="Thanks")
    assert listed(archiving).count(game["id"]) == 1
    archived(archiving, game)
    ben.ok("DeleteAccount")
    ada.ok("DeleteAccount")
    assert listed(archiving).count(game["id"]) == 1


@pytest.mark.slow
@pytest.mark.parametrize("is_archived", [False, True])
def test_a_voided_game_is_listed_once_and_its_record_says_so(archiving, is_archived):
    ada, ben = archiving.guests(2)
    game = resigned_game([ada, ben], visibility="PUBLIC", rated=True)
    once(ada, game, status="FINISHED")
    if is_archived:
        archived(archiving, game)
    Operator(archiving).ok(VOID, id=game["id"])
    archived(archiving, game)
    assert listed(archiving, rated=True).count(game["id"]) == 1
    details = "query($id: ID!) { gameRecord(gameId: $id, details: true) }"
    assert archiving.anonymous().ask(details, id=game["id"])["isVoided"]
    with Redis.from_url(archiving.redis_url, decode_responses=True) as redis:
        assert game["id"] not in "".join(redis.zrange("meeplehall:index:public", 0, -1))


def test_the_games_of_an_earlier_release_are_found_and_its_leavings_dropped(site):
    index = f"{site.prefix}:index:public"
    matches = add_games(site, HOST, [public(Status.PLAYING), public(Status.FINISHED)] * 3)
    entries = site.redis.zrange(index, 0, -1)
    site.redis.delete(index)
    site.redis.zadd(index, {entries[0].replace("Fp", "Pp"): 0, entries[0][:-1] + "!": 0})
    with site.api() as api:
        eventually(lambda: site.redis.zrange(index, 0, -1) == entries)
        assert listed(api) == in_order(matches)


def test_a_rare_filter_costs_no_more_in_a_list_ten_times_as_long(site, tmp_path):
    url = f"sqlite:///{tmp_path}/archive.db"
    only, steps, costs = Filter(seats=3), [], []

    async def read(store):
        assert len(await store.public_games.finished(only, None, 5)) == 2

    def count_steps(connection, record):
        connection.set_progress_handler(lambda: steps.append(1), 1)

    rare = add_games(site, HOST, [public(Status.FINISHED, seats=3)] * 2)
    usual = add_games(site, HOST, [public(Status.FINISHED)] * 200)
    for leaving in ([rare[0], *usual[:10]], usual[10:100]):
        move_to_archive(site, url, leaving)
        steps.clear()
        event.listen(Pool, "connect", count_steps)
        try:
            with counting(site.redis) as commands:
                with_archive(site, url, read)
        finally:
            event.remove(Pool, "connect", count_steps)
        costs.append((len(steps), commands["zrevrangebylex"]))
    assert costs[0] == costs[1]
    assert 0 < costs[0][1] < 5


def test_an_archive_from_before_the_list_gets_its_public_games_listed(site, new_archive):
    url = new_archive()
    games = [public(Status.FINISHED, rated=True), public(Status.FINISHED, seats=3, turn_seconds=9)]
    games += [public(Status.ABANDONED), (Table(), parade.Options(), Status.FINISHED)]
    move_to_archive(site, url, add_games(site, HOST, games))
    written = sorted(rows(url, "public_games"))
    assert len(written) == 2

    engine = create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    with engine.begin() as connection:
        connection.execute(text("DROP TABLE public_games"))
        connection.execute(text("UPDATE alembic_version SET version_num = '1'"))
    engine.dispose()
    (database := Database(url)).migrate()
    database.close()
    assert sorted(rows(url, "public_games")) == written
