"""One caller's costly operation delays no other, and is charged to that caller."""

from uuid import uuid4

import psutil
import pytest
from graphql import get_introspection_query

from tests.support.playing import open_table
from tests.support.service import Site, socket_path
from tests.support.waiting import eventually
from tests.support.wire import Wire

pytestmark = pytest.mark.slow

RATINGS = " ".join(f"r{n}: rating(kind: PARADE) {{ mu }}" for n in range(40))
TILES = "tileKinds { features { " + " ".join(f"s{n}: spots" for n in range(90)) + " } }"
LOBBY = f"lobby(first: 100) {{ nodes {{ seats {{ player {{ {RATINGS} }} }} }} }}"
LIVE_LOBBY = "subscription { " + LOBBY.replace("lobby", "lobbyUpdates") + " }"
WAYS = {"compiled": "{{ {} }}", "stock": "{{ __typename {} }}"}


@pytest.fixture(scope="module")
def busy(idle, tmp_path_factory):
    """A full lobby, on a process whose way to the store can be cut."""
    site = Site(tmp_path_factory.mktemp("long"), idle.redis_url, "long-work")
    with Wire(socket_path(idle.redis_url)) as wire:
        with site.api(redis_url=f"redis://127.0.0.1:{wire.port}") as api:
            for host in api.guests(4):
                for _ in range(25):
                    open_table(host, visibility="PUBLIC")
            yield site, wire, api
        assert "Traceback" not in api.log


@pytest.mark.parametrize("way", WAYS)
def test_ratings_are_read_together(busy, way):
    _, wire, api = busy
    with wire.recording() as traffic:
        nodes = api.anonymous().send(WAYS[way].format(LOBBY))["data"]["lobby"]["nodes"]
    assert [node["seats"][0]["player"]["r39"] for node in nodes] == [{"mu": 25}] * 100
    assert traffic.count(b"ratings:Parade") < 400  # For 4,000 ratings: one in each time slice.


def test_a_read_that_fails_below_the_top_is_not_tried_again_on_the_stock_executor(busy):
    _, wire, api = busy
    before = api.metrics()["stock_runs_total",]
    wire.lose_the_answer(to=b"ratings:Parade", then=wire.go_down)
    try:
        assert api.anonymous().fails(f"{{ {LOBBY} }}") == "UNAVAILABLE"
    finally:
        wire.come_back()
    eventually(api.is_ready)
    assert api.metrics()["stock_runs_total",] == before


@pytest.mark.parametrize("way", WAYS)
def test_a_short_operation_that_is_sent_after_a_long_one_is_answered_first(busy, way):
    long, nobody = WAYS[way].format(TILES), busy[2].anonymous()
    with nobody.socket() as socket:
        whole = socket.send(long)
        socket.send("{ __typename }")
        socket.answers(long)
        socket.send("{ __typename }")
        assert not socket.has_received("2")
        assert socket.send(long) == whole


def test_a_caller_who_has_used_up_its_time_can_only_repeat_short_operations(site):
    with site.api("--limit", "busy_ms=300") as api:
        ada, ben = api.guests(2)
        assert ada.ask("Me") != ben.ask("Me")
        texts = (f"# {n}\n{get_introspection_query()}" for n in range(100))
        error = next(a for text in texts if "errors" in (a := ada.send(text)))["errors"][0]
        assert error["extensions"]["code"] == "RATE_LIMITED"
        assert 0 < error["extensions"]["retryAfterSeconds"] <= 60
        assert ada.fails("{ never: me { id } }") == "RATE_LIMITED"
        assert ada.ask("Me")["id"] == ada.id
        assert ben.ask("{ never: me { id } }") == {"id": ben.id}


def test_introspection_is_answered_from_the_cache(site):
    with site.api("--limit", "busy_ms=3000") as api:
        nobody, text = api.anonymous(), get_introspection_query()
        first = nobody.ask(text)
        assert len(first["types"]) > 100
        assert all(nobody.ask(text) == first for _ in range(100))  # Made anew, each takes 100 ms.


def test_variables_of_too_many_values_are_refused(busy):
    [error] = busy[2].anonymous().send("{ me { id } }", x=[0] * 6000)["errors"]
    assert "5000 values" in error["message"]


@pytest.mark.parametrize("legacy", [False, True])
def test_a_mutation_runs_to_its_end_though_its_websocket_closes(busy, legacy):
    site, wire, api = busy
    ada = api.guest()
    games = [open_table(ada, visibility="UNLISTED") for _ in range(3)]
    site.redis.set(f"{site.prefix}:lease", "another process")  # A leader would finish it too.
    with wire.holding_answers(to=[b"Cancel"]), ada.socket(legacy=legacy) as socket:
        socket.answers("DeleteAccount")
        eventually(lambda: ended(site, games))
    eventually(lambda: ended(site, games) == 3)
    assert ada.ask("Me") is None
    site.redis.delete(f"{site.prefix}:lease")


def ended(site, games):
    return sum(map(bool, site.redis.zmscore(f"{site.prefix}:ended", [g["id"] for g in games])))


def test_a_shared_update_does_not_wait_for_the_long_work_of_another_watcher(busy):
    api, long = busy[2], WAYS["compiled"].format(TILES)
    ada, ben, host = api.guests(3)
    with ada.socket() as adas, ben.socket() as bens:
        pages = [adas.subscribe(LIVE_LOBBY), bens.subscribe(LIVE_LOBBY)]
        list(map(next, pages))
        adas.send(long)
        last = [adas.answers(long) for _ in range(40)][-1]
        game = open_table(host, visibility="PUBLIC")
        next(pages[1])
        adas.send("{ __typename }")
        assert not adas.has_received("41"), next(last).keys()
    host.do("CancelGame", gameId=game["id"])


def test_an_update_is_rendered_no_further_once_nobody_waits_for_it(busy):
    _, wire, api = busy
    ada, ben = api.guests(2)
    with ada.socket() as socket:
        next(socket.subscribe(LIVE_LOBBY))
        pages = [socket.subscribe(LIVE_LOBBY) for _ in range(50)]
        next(pages[0])
    with wire.recording() as traffic:
        ada.ask("{ afterHerOtherLongWork: __typename }")
    with wire.recording() as of_one, ben.socket() as socket:
        next(socket.subscribe(LIVE_LOBBY))
    assert traffic.count(b"ratings:Parade") < 10 * of_one.count(b"ratings:Parade")


def test_long_work_that_waits_for_the_store_lets_the_callers_other_work_by(busy):
    _, wire, api = busy
    ada = api.guest()
    ada.ask("Me")
    text = f"{{ a: me {{ id }} b: me {{ id }} c: me {{ id }} {TILES} myTicket {{ status }} }}"
    with ada.socket() as socket:
        with wire.holding_answers(to=[b"ticket:"]), wire.recording() as traffic:
            answers = socket.answers(text)
            eventually(lambda: b"ticket:" in traffic)
            assert socket.ask("{ meanwhile: __typename }") == "Query"
        assert next(answers)["data"]["myTicket"] is None


def test_fields_that_an_error_left_unfinished_do_not_keep_the_callers_turn(busy):
    ada = busy[2].guest()
    ada.ask("Me")
    text = """query($first: Int = 1) { %s lobby(first: $first) { __typename } }"""
    assert ada.send(text % TILES, first=None)["data"] is None
    assert [ada.ask(f"{{ after{n}: __typename }}") for n in range(5)] == ["Query"] * 5


def test_what_is_cached_under_a_long_name_or_many_variables_counts_as_large(site):
    names = [f"v{n}" for n in range(1000)]
    declared, used = " ".join(f"${n}: GameStatus!" for n in names), " $".join(names)
    text = f"query({declared}) {{ lobby(filter: {{ statuses: [${used}] }}) {{ __typename }} }}"

    def by_name(number):
        body = {"query": "{ __typename }", "operationName": f"{number:x<250000}"}
        assert "Unknown operation" in api.http.post("/graphql", json=body).text

    def by_variables(number):
        statuses = ("WAITING" if number >> n & 1 else "FINISHED" for n in range(len(names)))
        api.anonymous().ask(text, **dict(zip(names, statuses, strict=True)))

    with site.api() as api:
        for send in by_name, by_variables:
            sizes = []
            for number in range(100):
                send(number)
                sizes.append(psutil.Process(api.process.pid).memory_info().rss)
            assert sizes[-1] - sizes[50] < 3_000_000, send


@pytest.mark.parametrize("legacy", [False, True])
def test_operations_on_a_websocket_begin_in_the_order_sent_though_a_text_is_new(busy, legacy):
    with busy[2].anonymous().socket(legacy=legacy) as socket:
        socket.send("{ __typename }")
        socket.answers(f"# {legacy}\n" * 3000 + "{ __typename }")
        socket.send("{ __typename }")
        assert socket.has_received("1")


def test_only_an_input_type_says_whether_it_is_one_of(busy):
    ask = "query($name: String!) { __type(name: $name) { isOneOf } }"
    answers = [busy[2].anonymous().ask(ask, name=name) for name in ("GameFilter", "Player", "ID")]
    assert [each["isOneOf"] for each in answers] == [False, None, None]


@pytest.mark.parametrize("way", WAYS)
def test_a_query_is_refused_when_it_uses_up_the_callers_time_and_others_go_on(site, way):
    text = WAYS[way].format(TILES)
    with site.api("--limit", "busy_ms=300") as api:
        ada, ben = api.guests(2)
        for person in ada, ben:
            person.ask("Me")
        with ada.socket() as socket:
            answers = [next(each) for each in [socket.answers(text) for _ in range(50)]]
        assert answers[-1]["errors"][0]["extensions"]["code"] == "RATE_LIMITED"
        assert ben.ask("{ never: me { id } }") == {"id": ben.id}
    assert "Traceback" not in api.log


def test_a_player_is_not_refused_for_the_time_that_its_address_has_used(site):
    with site.api("--limit", "busy_ms=300") as api:
        ada, ben = api.guests(2)
        nobody, costly = api.anonymous(), f"{{ {LOBBY} }}"
        nobody.ask(costly)
        eventually(lambda: "errors" in nobody.send(f"# {uuid4()}\n{get_introspection_query()}"))
        assert nobody.fails(costly) == api.anonymous("wrong").fails(costly) == "RATE_LIMITED"
        assert ada.ask("{ never: me { id } }") == {"id": ada.id}
        assert ben.ask(costly) == {"nodes": []}
