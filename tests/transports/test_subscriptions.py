"""A subscription means the same on every transport."""

from contextlib import ExitStack

import pytest

from tests.support.playing import open_table, play_on, start_game
from tests.support.waiting import eventually
from tests.transports.wires import (
    COMPLETE,
    CUT,
    TRANSPORTS,
    code_of,
    first_result,
    news,
    on_every_transport,
    request,
    sending,
    version_of,
)


def connected_seats(person, game):
    query = "query($id: ID!) { presence(gameId: $id) { connectedSeats } }"
    return person.ask(query, id=game["id"])["connectedSeats"]


@on_every_transport
def test_a_player_resumes_after_a_version_and_goes_on_live(idle, transport):
    people = idle.guests(2)
    game = start_game(people)
    play_on(people, game, moves=2)
    body = request("GameUpdates", gameId=game["id"], afterVersion=game["version"])
    with sending(transport, people[0], body) as messages:
        results = [news(messages), news(messages)]
        play_on(people, game, moves=1)
        results.append(news(messages))
    assert [version_of(result) - game["version"] for result in results] == [1, 2, 3]
    assert results[-1]["data"]["gameUpdates"]["game"]["myHand"] == people[0].look(game)["myHand"]


@on_every_transport
def test_a_subscription_completes_with_its_game(idle, transport):
    ada = idle.guest()
    game = open_table(ada)
    with sending(transport, ada, request("GameUpdates", gameId=game["id"])) as messages:
        assert version_of(news(messages)) == 1
        ada.do("CancelGame", gameId=game["id"])
        assert version_of(news(messages)) == 2
        assert news(messages) == COMPLETE


@on_every_transport
def test_a_refusal_has_its_code(idle, transport):
    ada = idle.guest()
    game = open_table(ada)
    refused = [
        ("NOT_FOUND", idle.anonymous(), request("GameUpdates", gameId=game["id"])),
        ("UNAUTHENTICATED", idle.anonymous("wrong"), request("GameUpdates", gameId=game["id"])),
        ("RESYNC", ada, request("GameUpdates", gameId=game["id"], afterVersion=9)),
        ("INVALID_INPUT", ada, request("subscription { nothing }")),
        ("INVALID_INPUT", ada, request("subscription {")),
        ("INVALID_INPUT", ada, request("MyTurns") | {"operationName": "Another"}),
    ]
    for code, person, body in refused:
        assert code_of(first_result(transport, person, body)) == code


@on_every_transport
def test_a_revoked_token_ends_a_subscription_with_an_error(idle, transport):
    ada = idle.guest()
    with sending(transport, ada, request("GameUpdates", gameId=open_table(ada)["id"])) as messages:
        news(messages)
        ada.ok("RevokeToken", tokenId=ada.all_of("MyTokens")[0]["id"])
        assert code_of(news(messages)) == "UNAUTHENTICATED"


def test_a_client_that_hangs_up_ends_its_subscription(idle):
    people = idle.guests(len(TRANSPORTS))
    game = start_game(people)
    with ExitStack() as stack:
        for transport, person in zip(TRANSPORTS, people, strict=True):
            body = request("GameUpdates", gameId=game["id"])
            stack.enter_context(sending(transport, person, body))
        eventually(lambda: connected_seats(people[0], game) == [0, 1, 2, 3])
    eventually(lambda: connected_seats(people[0], game) == [])
    assert "Traceback" not in idle.log


@pytest.mark.parametrize("legacy", [False, True])
def test_a_websocket_holds_a_hundred_operations(idle, legacy):
    with idle.guest().socket(legacy=legacy) as socket:
        for _ in range(100):
            socket.subscribe("subscription { myTurns { game { id } } }")
        assert socket.fails("Me") == "RATE_LIMITED"


def test_a_server_that_stops_cuts_its_streams_and_completes_none(site):
    with site.api() as api, ExitStack() as stack:
        ada = api.guest()
        body = request("GameUpdates", gameId=open_table(ada)["id"])
        streams = [stack.enter_context(sending(transport, ada, body)) for transport in TRANSPORTS]
        assert [version_of(news(messages)) for messages in streams] == [1] * 4
        assert api.stop() == 0
        assert [news(messages) for messages in streams] == [CUT] * 4
    # Uvicorn would log an error had it waited for a stream in vain.
    assert api.log.splitlines() == [
        f"Meeplehall is serving at {api.url}",
        f"To play, open {api.url.removesuffix('graphql')} in a browser.",
    ]
