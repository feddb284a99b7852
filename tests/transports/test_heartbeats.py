"""Heartbeats, and peers that go silent without hanging up."""

import ctypes
import json
import socket
import struct
import sys
from contextlib import ExitStack, contextmanager
from itertools import islice

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from tests.support.playing import start_game
from tests.support.waiting import PATIENCE, eventually
from tests.transports.wires import ACCEPT, HEARTBEAT, TRANSPORTS, request, sending

pytestmark = pytest.mark.slow

UPDATES = "subscription($id: ID!) { gameUpdates(gameId: $id) { version } }"
SO_ATTACH_FILTER = 26


@contextmanager
def silent_peer(transport, person, body):
    """Subscribes, and never speaks again."""
    with socket.create_connection(("127.0.0.1", person.service.port), PATIENCE) as peer:
        if transport in ACCEPT:
            subscribe_over_http(peer, transport, person, json.dumps(body))
        else:
            subscribe_over_websocket(peer, transport, person, body)
        heard = b""
        while b'"gameUpdates"' not in heard:
            heard += peer.recv(4096) or pytest.fail(f"Closed after {heard}")
        if transport in ACCEPT:
            lose_every_packet(peer)
        yield


def subscribe_over_http(peer, transport, person, body):
    peer.sendall(
        f"POST /graphql HTTP/1.1\r\nHost: here\r\nAuthorization: Bearer {person.token}\r\n"
        f"Accept: {ACCEPT[transport]}\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
    )


def subscribe_over_websocket(peer, transport, person, body):
    uri = parse_uri(person.service.url.replace("http", "ws", 1))
    protocol = ClientProtocol(uri, subprotocols=[transport])
    protocol.send_request(protocol.connect())
    peer.sendall(b"".join(protocol.data_to_send()))
    while not protocol.events_received():
        protocol.receive_data(peer.recv(4096))
    start = "start" if transport == "graphql-ws" else "subscribe"
    for message in (
        {"type": "connection_init", "payload": person.headers},
        {"type": start, "id": "1", "payload": body},
    ):
        protocol.send_text(json.dumps(message).encode())
    peer.sendall(b"".join(protocol.data_to_send()))


def lose_every_packet(peer):
    """As a phone in a tunnel does. Without this filter, the kernel would acknowledge for it."""
    keep_nothing = ctypes.create_string_buffer(struct.pack("HBBI", 0x06, 0, 0, 0))
    program = struct.pack("HP", 1, ctypes.addressof(keep_nothing))
    peer.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, program)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux times out a silent HTTP peer.")
def test_every_transport_has_heartbeats_and_drops_a_silent_peer(site):
    with site.api("--heartbeat", "1s") as api, ExitStack() as stack:
        people = api.guests(len(TRANSPORTS))
        game = start_game(people)
        quiet = request("subscription { myChallenges { game { id } } }")
        alive = [stack.enter_context(sending(way, people[0], quiet)) for way in TRANSPORTS]
        for transport, person in zip(TRANSPORTS, people, strict=True):
            stack.enter_context(silent_peer(transport, person, request(UPDATES, id=game["id"])))

        for messages in alive:  # The first may come at once; the second takes a beat.
            assert list(islice(messages, 2)) == [HEARTBEAT, HEARTBEAT]

        query = "query($id: ID!) { presence(gameId: $id) { connectedSeats } }"
        eventually(lambda: people[0].ask(query, id=game["id"])["connectedSeats"] == [])
    assert "Traceback" not in api.log
