"""A client's websocket, which moves to either API process whenever it is lost."""

import asyncio
import json
import time
from contextlib import aclosing
from itertools import count

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

RETRY_SECONDS = 0.2


class Refused(Exception):
    def __init__(self, code, message):
        super().__init__(code, message)
        self.code = code


class Lines:
    """What all lines share."""

    def __init__(self, cluster, rng, history):
        self.cluster, self.rng, self.history = cluster, rng, history
        self.sockets = set()

    def cut(self):
        for socket in list(self.sockets):
            socket.transport.abort()


class Line:
    """Carries one operation at a time."""

    def __init__(self, lines, token=None):
        self._lines, self._token = lines, token
        self._socket, self._ids = None, count()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._hang_up()

    async def ask(self, query, **variables):
        """Sends the very same request until it gets an answer that settles it."""
        async with aclosing(self.stream(query, lambda: variables)) as answers:
            return await anext(answers)

    async def stream(self, query, variables):
        while True:
            try:
                async with aclosing(self._attempt(query, variables())) as answers:
                    async for answer in answers:
                        yield answer
                return
            except Refused as refused:
                if refused.code != "UNAVAILABLE":
                    raise
            except (OSError, WebSocketException):
                pass
            self._hang_up()
            await asyncio.sleep(RETRY_SECONDS)

    async def _attempt(self, query, variables):
        socket, number = self._socket or await self._connect(), str(next(self._ids))
        payload, sent_at = {"query": query, "variables": variables}, time.monotonic()
        await socket.send(json.dumps({"id": number, "type": "subscribe", "payload": payload}))
        while True:
            message = json.loads(await socket.recv())
            if message["type"] == "ping":
                await socket.send(json.dumps({"type": "pong"}))
            if message.get("id") != number:
                continue
            if message["type"] == "complete":
                return
            try:
                value = _value_of(message)
            except Refused as refused:
                if refused.code == "UNAVAILABLE" and sent_at:
                    self._lines.history.unavailable_after.append(time.monotonic() - sent_at)
                raise
            sent_at = None
            yield value

    async def _connect(self):
        api = self._lines.rng.choice(list(self._lines.cluster.apis))
        self._socket = socket = await connect(
            api.url.replace("http", "ws", 1),
            subprotocols=["graphql-transport-ws"],
            proxy=None,
            ping_interval=None,
        )
        self._lines.sockets.add(socket)
        headers = {"Authorization": f"Bearer {self._token}"} if self._token else {}
        await socket.send(json.dumps({"type": "connection_init", "payload": headers}))
        await socket.recv()
        return socket

    def _hang_up(self):
        socket, self._socket = self._socket, None
        if socket:
            self._lines.sockets.remove(socket)
            socket.transport.abort()


def _value_of(message):
    payload = message["payload"]
    if errors := payload if message["type"] == "error" else payload.get("errors"):
        raise Refused(errors[0].get("extensions", {}).get("code"), errors[0]["message"])
    [value] = payload["data"].values()
    if error := value.get("error"):
        raise Refused(error["code"], error["message"])
    return value
