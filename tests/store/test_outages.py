"""An API process whose connection to the store breaks."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from tests.faults.calling import code_in
from tests.support.playing import legal_moves, make_a_move, once, open_table, play_on, start_game
from tests.support.service import Site, socket_path
from tests.support.waiting import eventually
from tests.support.wire import Wire

pytestmark = pytest.mark.slow

PUBSUB = [b"SUBSCRIBE", b"*1\r\n$5\r\nHELLO"]
"""What only the pub/sub connection sends. Its ping is a bare HELLO, unlike a handshake."""


@pytest.fixture(scope="module")
def rig(idle, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("outages"), idle.redis_url, "meeplehall")
    with Wire(socket_path(idle.redis_url)) as wire:
        with site.api(redis_url=f"redis://127.0.0.1:{wire.port}") as flaky:
            yield site, wire, flaky
        assert "Traceback" not in flaky.log


def test_subscriptions_miss_nothing_that_happens_while_the_store_is_out_of_reach(idle, rig):
    _, wire, flaky = rig
    ada, ben = idle.guests(2)
    game = start_game([ada, ben])
    with ben.at(flaky).socket() as socket:
        updates = socket.subscribe("GameUpdates", gameId=game["id"])
        turns = socket.subscribe("MyTurns")
        assert next(updates)["version"] == 2
        game = play_on([ada, ben], game, moves=1)
        assert next(turns)["game"]["version"] == 3

        wire.go_down()
        game = play_on([ada, ben], game, moves=4)
        assert socket.fails("Game", id=game["id"]) == "UNAVAILABLE"
        assert ben.at(flaky).refused("StartGame", gameId=game["id"]) == "UNAVAILABLE"
        assert not flaky.is_ready()
        assert flaky.http.get("/healthz").status_code == 200
        wire.come_back()
        assert next(turns)["game"]["version"] == 7

        for _ in range(6):
            wire.cut()
            game = play_on([ada, ben], game, moves=1)
        assert [update["version"] for update in islice(updates, 11)] == list(range(3, 14))


def test_a_change_whose_answer_is_lost_on_the_way_from_the_store_counts_once(rig):
    _, wire, flaky = rig
    eventually(flaky.is_ready)
    ada = flaky.guest()
    game = open_table(ada, seats=4)
    lost = wire.answers_lost
    wire.lose_the_answer(to=b"AddBot")
    assert len(ada.do("AddBot", gameId=game["id"])["seats"]) == 2
    assert wire.answers_lost == lost + 1
    assert len(ada.look(game)["seats"]) == 2


def saved(site, game):
    """Returns the way to roll the game back to how it is now."""
    keys = [f"meeplehall:{part}:{game['id']}" for part in ("game", "log")]
    for key in keys:
        site.redis.copy(key, f"backup:{key}")
    return lambda: [site.redis.rename(f"backup:{key}", key) for key in keys]


def test_subscribers_are_told_to_resync_if_the_store_goes_back_in_time(idle, rig):
    people = idle.guests(2)
    roll_back = saved(rig[0], game := start_game(people))
    with people[0].socket() as socket:
        updates = socket.answers("GameUpdates", gameId=game["id"], afterVersion=2)
        make_a_move(people[0], game)
        assert "errors" not in next(updates)
        roll_back()
        make_a_move(people[0], game)
        [last] = updates
    assert code_in(last) == "RESYNC"


def test_a_lost_move_is_not_built_on_though_another_has_its_version_and_its_time(idle, rig):
    site, _, other = rig
    eventually(other.is_ready)
    ada, ben = idle.guests(2)
    game = start_game([ada, ben])
    key = f"meeplehall:game:{game['id']}"
    match, ahead = json.loads(site.redis.hget(key, "match")), "2100-01-01T00:00:00Z"
    site.redis.hset(key, "match", json.dumps(match | {"at": ahead}))  # As a fast clock would.
    _, command = json.loads(site.redis.rpop(log := f"meeplehall:log:{game['id']}"))
    site.redis.rpush(log, json.dumps([ahead, command]))
    roll_back = saved(site, game)

    (_, lost), (_, kept), *_ = legal_moves(game)
    with ben.socket() as socket:
        updates, turns = socket.answers("GameUpdates", gameId=game["id"]), socket.answers("MyTurns")
        next(updates)
        ada.do("PlayCard", **lost)
        next(turns)
        roll_back()
        ada.at(other).do("PlayCard", **kept)
        next(turns)
        make_a_move(ben, ben.look(game))
    hand = ada.look(game)["myHand"]
    assert (lost["card"] in hand, kept["card"] in hand) == (True, False)


def test_a_move_whose_answer_outlives_a_rollback_is_not_shown(idle, rig):
    site, wire, flaky = rig
    eventually(flaky.is_ready)
    ada, ben = (person.at(flaky) for person in idle.guests(2))
    game = start_game([ada, ben])
    with ben.socket() as socket, ThreadPoolExecutor() as pool:
        updates = socket.subscribe("GameUpdates", gameId=game["id"])
        next(updates)
        eventually(lambda: site.redis.pubsub_channels(f"meeplehall:news:{game['id']}"))
        play_on([ada, ben], game, moves=2)  # By now, the reads of a new subscription are over.
        assert len(list(islice(updates, 2))) == 2
        roll_back = saved(site, game := ada.look(game))
        with wire.holding_answers(to=[b"PlayCard"]):
            moving = pool.submit(make_a_move, ada, game)
            eventually(lambda: site.redis.llen(f"meeplehall:log:{game['id']}") == 5)
            roll_back()
            subscribed = wire.subscriptions
            site.redis.client_kill_filter(_type="pubsub")
            eventually(lambda: wire.subscriptions > subscribed)
            ben.look(game)
        moving.result()
        _, (_, another), *_ = legal_moves(game)
        ada.do("PlayCard", **another)
        assert next(updates)["events"][0]["card"] == another["card"]


def test_a_move_does_not_overtake_a_revocation_that_its_process_has_yet_to_hear_of(idle, rig):
    site, wire, flaky = rig
    eventually(flaky.is_ready)
    ada, ben = idle.guests(2)
    game = start_game([ada, ben])
    with ben.at(flaky).socket() as socket:
        updates = socket.answers("GameUpdates", gameId=game["id"])
        next(updates)
        eventually(lambda: site.redis.pubsub_channels(f"meeplehall:news:{game['id']}"))
        play_on([ada.at(flaky), ben.at(flaky)], game, moves=2)
        assert all("errors" not in update for update in islice(updates, 2))
        with wire.holding_answers(to=PUBSUB):
            ben.ok("SignOut")
            make_a_move(ada.at(flaky), ada.look(game))
        [last] = updates
    assert code_in(last) == "UNAUTHENTICATED"


def test_a_process_acts_on_its_own_rename_and_revocation_before_their_messages_arrive(idle, rig):
    _, wire, flaky = rig
    eventually(flaky.is_ready)
    ada, ben = (person.at(flaky) for person in idle.guests(2))
    game = start_game([ada, ben])
    names = (
        "subscription($id: ID!) { gameUpdates(gameId: $id) { game { seats { player { name } } } } }"
    )
    with ben.socket() as socket:
        updates = socket.answers(names, id=game["id"])
        next(updates)
        with wire.holding_answers(to=PUBSUB):
            ada.ok("Rename", name="Augusta")
            seats = next(socket.subscribe(names, id=game["id"]))["game"]["seats"]
            assert seats[0]["player"]["name"] == "Augusta"
            ben.ok("SignOut")
            assert code_in(next(updates)) == "UNAUTHENTICATED"


def test_a_worker_carries_on_after_it_was_cut_off(site):
    with (
        Wire(socket_path(site.redis_url)) as wire,
        site.api() as api,
        site.worker(redis_url=f"redis://127.0.0.1:{wire.port}") as worker,
    ):
        ada = api.guest()
        wire.lose_the_answer(to=b"PlayForBot", then=wire.go_down)
        game = ada.do("AddBot", gameId=open_table(ada, firstSeat=1)["id"])
        worker.says("The store is out of reach")
        wire.come_back()
        make_a_move(ada, once(ada, game, version=3))
        assert once(ada, game, version=5)["activeSeats"] == [0]


def test_an_update_that_names_players_waits_for_the_store_and_is_not_skipped(idle, rig):
    _, wire, flaky = rig
    eventually(flaky.is_ready)
    people = idle.guests(2)
    game = play_on(people, start_game(people), moves=8)
    with people[0].at(flaky).socket() as socket:
        wire.lose_the_answer(to=f"player:{people[1].id}".encode(), then=wire.go_down)
        updates = socket.subscribe("GameUpdates", gameId=game["id"], afterVersion=0)
        eventually(lambda: not flaky.is_ready())
        wire.come_back()
        assert [update["version"] for update in islice(updates, 10)] == list(range(1, 11))


def test_an_outage_is_not_logged_for_each_request(idle, rig):
    _, wire, flaky = rig
    eventually(flaky.is_ready)
    ada, earlier = flaky.guest(), len(flaky.log)
    wire.go_down()
    for _ in range(100):
        assert ada.fails("MyGames") == "UNAVAILABLE"
    wire.come_back()
    assert "The store failed" in flaky.log
    assert flaky.log[earlier:].count("The store failed") < 50
