"""Each transport, spoken byte by byte, so that a test sees heartbeats and how a stream ends."""

import json
from contextlib import contextmanager

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.operations import text_of
from tests.support.waiting import PATIENCE

HEARTBEAT, COMPLETE, CUT = "heartbeat", "complete", "cut"
ACCEPT = {
    "sse": "text/event-stream",
    "multipart": "multipart/mixed;subscriptionSpec=1.0, application/json",
}
TRANSPORTS = ["graphql-transport-ws", "graphql-ws", *ACCEPT]

on_every_transport = pytest.mark.parametrize("transport", TRANSPORTS)


def request(operation, **variables):
    return {"query": text_of(operation), "variables": variables}


@contextmanager
def sending(transport, person, body):
    """Yields what comes back: results and HEARTBEAT, and at last COMPLETE or CUT."""
    url = person.service.url
    if transport in ACCEPT:
        headers = person.headers | {"Accept": ACCEPT[transport]}
        with (
            httpx.Client(timeout=PATIENCE, trust_env=False, verify=False) as http,
            http.stream("POST", url, json=body, headers=headers) as response,
        ):
            yield _over_http(response)
    else:
        with connect(url.replace("http", "ws", 1), subprotocols=[transport], proxy=None) as socket:
            start = "start" if transport == "graphql-ws" else "subscribe"
            socket.send(json.dumps({"type": "connection_init", "payload": person.headers or None}))
            socket.send(json.dumps({"type": start, "id": "1", "payload": body}))
            yield _over_websocket(socket)


def news(messages):
    return next(message for message in messages if message != HEARTBEAT)


def first_result(transport, person, body):
    with sending(transport, person, body) as messages:
        return news(messages)


def version_of(result):
    return result["data"]["gameUpdates"]["version"]


def code_of(result):
    return result["errors"][0]["extensions"]["code"]


def _over_websocket(socket):
    try:
        while True:
            match json.loads(socket.recv(PATIENCE)):
                case {"type": "ka" | "pong"}:
                    yield HEARTBEAT
                case {"type": "next" | "data", "payload": result}:
                    yield result
                case {"type": "error", "payload": errors}:
                    yield {"errors": errors if isinstance(errors, list) else [errors]}
                case {"type": "complete"}:
                    yield COMPLETE
    except ConnectionClosed:
        yield CUT


def _over_http(response):
    if response.headers["content-type"] == "application/json":
        yield json.loads(response.read())
        return
    try:
        for line in response.iter_lines():
            if line in (":", "{}"):
                yield HEARTBEAT
            elif line in ("event: complete", "--graphql--"):
                yield COMPLETE
            elif line.startswith("data: "):
                yield json.loads(line.removeprefix("data: "))
            elif line.startswith("{"):
                yield json.loads(line)["payload"]
    except httpx.TransportError:
        yield CUT
