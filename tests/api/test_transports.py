"""HTTP, both websocket protocols, and errors that are not the game's."""

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.playing import make_a_move, open_table, start_game

BROKEN = [
    ("{ me { id ", "Syntax Error"),
    ("{ me { hand } }", "Cannot query field 'hand'"),
    ("query($id: ID!) { game(id: $id) { id } }", "$id"),
    ("{ me " * 2000, "nested"),
    ("{ " + "__typename " * 10_001 + "}", "10000 tokens"),
]


@pytest.mark.parametrize("legacy", [False, True])
def test_a_websocket_carries_queries_mutations_and_subscriptions(idle, legacy):
    people = idle.guests(2)
    game = start_game(people)
    with people[0].socket(legacy=legacy) as socket:
        updates = socket.subscribe("GameUpdates", gameId=game["id"], afterVersion=2)
        moved = make_a_move(socket, socket.look(game))
        assert next(updates)["game"] == moved


def test_a_websocket_takes_its_token_wherever_clients_put_it(idle):
    ada = idle.guest()
    ways = [
        {"init": {"authorization": f"bearer {ada.token}"}},
        {"init": {"headers": ada.headers}},
        {"init": {}, "headers": ada.headers},
    ]
    for way in ways:
        with ada.socket(**way) as socket:
            assert socket.ask("Me") == ada.player


@pytest.mark.parametrize(("sent", "is_watching"), [("", True), (None, True), (7, False)])
def test_an_empty_authorization_is_no_token(idle, sent, is_watching):
    game = open_table(idle.guest(), visibility="PUBLIC")
    with idle.anonymous().socket(init={"Authorization": sent}) as socket:
        assert ("errors" not in socket.send("Game", id=game["id"])) == is_watching


@pytest.mark.parametrize(("query", "cause"), BROKEN, ids=[cause for _, cause in BROKEN])
def test_a_faulty_operation_is_invalid_input_on_every_transport(idle, query, cause):
    nobody = idle.anonymous()
    with nobody.socket() as socket, nobody.socket(legacy=True) as legacy:
        for caller in (nobody, socket, legacy):
            [error] = caller.send(query)["errors"]
            assert error["extensions"] == {"code": "INVALID_INPUT"}
            assert cause in error["message"]
            assert caller.ask("Me") is None


def test_a_null_for_an_argument_that_takes_none_is_invalid_input(idle):
    query = "mutation($level: BotLevel) { addBot(gameId: 1, level: $level) { error { code } } }"
    assert idle.guest().fails(query, level=None) == "INVALID_INPUT"


@pytest.mark.parametrize(
    "body",
    [b"", b"7", b"null", b"[{}]", b"\xff", b"[" * 5000, b'{"query": 7}'],
    ids=lambda body: repr(body[:12]),
)
def test_a_body_that_is_no_request_is_a_bad_request(idle, body):
    response = idle.http.post(
        "/graphql", content=body, headers={"Content-Type": "application/json"}
    )
    assert response.status_code == 400


@pytest.mark.parametrize(
    "message",
    [
        "7",
        "{}",
        '{"type": "subscribe", "id": "1", "payload": null}',
        '{"type": "subscribe", "id": "1", "payload": {"query": "{me{id}}", "variables": 7}}',
        '{"type": "complete", "id": []}',
    ],
)
def test_a_message_that_is_not_of_the_protocol_closes_the_websocket(idle, message):
    url = idle.url.replace("http", "ws")
    with connect(url, subprotocols=["graphql-transport-ws"], proxy=None) as socket:
        socket.send('{"type": "connection_init"}')
        socket.recv()
        socket.send(message)
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv()
    assert closed.value.rcvd.code == 4400


def test_a_body_past_the_limit_is_refused(idle):
    response = idle.http.post("/graphql", json={"query": " " * (1 << 20)})
    assert response.status_code == 413


@pytest.mark.slow
def test_a_fault_shows_the_client_only_the_id_that_the_log_has(site):
    with site.api() as api:
        ada = api.guest()
        game = open_table(ada)
        site.redis.hset(f"{site.prefix}:game:{game['id']}", "match", '{"id": 7}')
        [error] = ada.send("Game", id=game["id"])["errors"]
    assert error["extensions"] == {"code": "INTERNAL"}
    fault_id = error["message"].removeprefix("The server failed. Its log has the cause under ")
    assert f"Fault {fault_id.rstrip('.')}" in api.log
    assert "Expected `str`" in api.log
