"""A process receives the changes that it follows, and no others."""

import time
from itertools import islice

import pytest

from meeplehall.store.live.presence import presence_topic
from tests.support.playing import make_a_move, open_table, play_on, start_game
from tests.support.service import Site, socket_path
from tests.support.waiting import eventually
from tests.support.wire import Wire

pytestmark = pytest.mark.slow

NAMES = "subscription($id: ID!) { gameUpdates(gameId: $id) { game { seats { player { name } } } } }"
LOBBY = "subscription { lobbyUpdates { nodes { id mySeat seats { player { name } } } } }"


@pytest.fixture(scope="module")
def pair(idle, tmp_path_factory):
    """Two processes. What the second sends to the store and gets from it is recorded."""
    site = Site(tmp_path_factory.mktemp("channels"), idle.redis_url, "channels")
    with (
        Wire(socket_path(idle.redis_url)) as wire,
        site.api() as one,
        site.api(redis_url=f"redis://127.0.0.1:{wire.port}") as other,
    ):
        yield site, wire, one, other
    assert "Traceback" not in one.log + other.log


def followers(site, topic):
    return site.redis.pubsub_numsub(f"{site.prefix}:news:{topic}")[0][1]


def next_topics(pubsub):
    message = pubsub.get_message()
    return set(message["data"].split()) if message else set()


def test_a_process_gets_only_its_own_games_and_need_not_read_their_moves(pair):
    site, wire, one, other = pair
    people = one.guests(2)
    followed, unfollowed = start_game(people), start_game(people)
    with people[0].at(other).socket() as socket:
        updates = socket.subscribe(NAMES, id=followed["id"])
        next(updates)
        eventually(lambda: followers(site, followed["id"]))
        play_on(people, followed, moves=2)
        list(islice(updates, 2))
        with wire.recording() as traffic:
            play_on(people, unfollowed, moves=4)
            play_on(people, followed, moves=4)
            assert len(list(islice(updates, 4))) == 4
    assert traffic.count(f"news:{followed['id']}".encode()) == 4
    assert unfollowed["id"].encode() not in traffic
    assert f"log:{followed['id']}".encode() not in traffic
    assert f"player:{people[1].id}".encode() not in traffic
    eventually(lambda: not followers(site, followed["id"]))


def test_an_update_has_the_name_that_was_set_on_another_process_before_it(pair):
    _, _, one, other = pair
    ada, ben = one.guests(2)
    game = start_game([ada, ben])
    with ben.at(other).socket() as socket:
        names = (
            u["game"]["seats"][0]["player"]["name"] for u in socket.subscribe(NAMES, id=game["id"])
        )
        assert next(names) == "Guest 0"
        ada.ok("Register", name="Augusta", password="a long password")
        make_a_move(ada.at(other), game)
        assert next(names) == "Augusta"


def test_a_process_of_an_earlier_release_gets_every_topic_on_its_one_channel(pair):
    site, _, one, _ = pair
    with site.redis.pubsub() as earlier:
        earlier.subscribe(f"{site.prefix}:news")
        eventually(earlier.get_message)
        game = open_table(one.guest(), visibility="PUBLIC")
        eventually(lambda: {game["id"], "lobby"} < next_topics(earlier))


def test_a_process_of_an_earlier_release_gets_changes_of_presence_too(pair):
    site, _, one, _ = pair
    ada, ben = one.guests(2)
    game = start_game([ada, ben])
    with site.redis.pubsub() as earlier, ada.socket() as socket:
        earlier.subscribe(f"{site.prefix}:news")
        eventually(earlier.get_message)
        next(socket.subscribe(NAMES, id=game["id"]))
        eventually(lambda: presence_topic(game["id"]) in next_topics(earlier))


def test_a_name_is_not_taken_from_the_cache_while_its_changes_cannot_be_received(pair):
    _, wire, one, other = pair
    ada, ben = one.guests(2)
    game = start_game([ada, ben])

    def name():
        with ben.at(other).socket() as socket:
            return next(socket.subscribe(NAMES, id=game["id"]))["game"]["seats"][0]["player"][
                "name"
            ]

    assert name() == "Guest 0"
    with wire.holding_answers(to=[b"SUBSCRIBE"]):
        wire.cut()
        other.says("Lost the store's pub/sub")
        ada.ok("Register", name="Lovelace", password="a long password")
        assert name() == "Lovelace"
    eventually(other.is_ready)


def test_what_a_process_of_an_earlier_release_publishes_is_received(pair):
    site, _, one, _ = pair
    ada, ben = one.guests(2)
    game = start_game([ada, ben])
    with ada.socket() as socket:
        updates = socket.answers("GameUpdates", gameId=game["id"])
        next(updates)
        site.redis.delete(f"{site.prefix}:game:{game['id']}", f"{site.prefix}:log:{game['id']}")
        site.redis.publish(f"{site.prefix}:news", f"0123@0 {game['id']}")
        assert next(updates)["errors"][0]["extensions"]["code"] == "RESYNC"


def test_watchers_of_the_lobby_share_its_reads_and_each_sees_its_own_seat(pair):
    site, wire, one, other = pair
    host = one.guest("Host")
    with host.at(other).socket() as own, other.anonymous().socket() as anyone:
        pages = [own.subscribe(LOBBY), *(anyone.subscribe(LOBBY) for _ in range(50))]
        list(map(next, pages))
        with wire.recording() as traffic:
            game = open_table(host, visibility="PUBLIC")
            newest = [next(each)["nodes"][0] for each in pages]
        assert [(node["id"], node["mySeat"]) for node in newest] == [
            (game["id"], 0),
            *[(game["id"], None)] * 50,
        ]
        assert traffic.count(f"game:{game['id']}".encode()) <= 3

        host.at(other).ok("Register", name="Hostess", password="a long password")
        assert next(anyone.subscribe(LOBBY))["nodes"][0]["seats"][0]["player"]["name"] == "Hostess"
    eventually(lambda: not followers(site, "lobby"))


def test_a_caller_who_follows_many_pages_of_the_lobby_takes_turns_with_the_others(pair):
    _, wire, one, other = pair
    page = "subscription($first: Int!) { lobbyUpdates(first: $first) { nodes { id } } }"
    ada, ben = one.guests(2)
    with ada.at(other).socket() as adas, ben.at(other).socket() as bens:
        many = [adas.subscribe(page, first=first) for first in range(1, 91)]
        list(map(next, many))
        bens_page = bens.subscribe(page, first=100)
        next(bens_page)
        time.sleep(0.5)  # Each page pauses after a read, and Ben's was read last.
        with wire.recording() as traffic:
            game = open_table(ada, visibility="PUBLIC")
            assert next(bens_page)["nodes"][0] == {"id": game["id"]}
        before_bens_read = traffic[: traffic.index(b"\r\n100\r\n$10\r\nWITHSCORES")]
        assert before_bens_read.count(b"ZREVRANGE") < 10
