"""The HTTP and websocket server. This is the only module that uses uvicorn's private parts.

docs/contributors/benchmarks.md gives what each is worth, and
tests/transports/test_uvicorn_internals.py fails if one moves.
"""

import socket
from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import contextmanager
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request

SEND_NOW = "meeplehall.send_now"
"""The name of a websocket's ASGI extension, which is `_WebSocket.send_now`."""

_MISSED_HEARTBEATS = 2
"""A peer is dead when it has left a heartbeat unanswered for this many more."""

_IDLE_SECONDS = 75
"""Longer than clients and proxies keep an idle connection, or a request could meet its closing."""

_DRAIN_SECONDS = 3


def drop_silent_peers(listener: socket.socket, heartbeat_seconds: float) -> None:
    """A stream's client never speaks, so only TCP can tell that heartbeats no longer arrive.

    Connections inherit the option. Where it is missing, TCP gives up in its own time.
    """
    if option := getattr(socket, "TCP_USER_TIMEOUT", None):
        milliseconds = int(_MISSED_HEARTBEATS * heartbeat_seconds * 1000)
        listener.setsockopt(socket.IPPROTO_TCP, option, milliseconds)


class Server(uvicorn.Server):
    on_started: Callable[[], None]
    on_stopping: Callable[[], None]

    def __init__(
        self,
        app: ASGIApp,
        *,
        heartbeat_seconds: float,
        trusted_proxies: Sequence[str],
        largest_message: int,
    ) -> None:
        config = uvicorn.Config(
            app,
            http=_Http,
            ws=_WebSocket,
            log_config=None,
            access_log=False,
            forwarded_allow_ips=list(trusted_proxies),
            timeout_graceful_shutdown=_DRAIN_SECONDS,
            timeout_keep_alive=_IDLE_SECONDS,
            ws_max_size=largest_message,
            ws_per_message_deflate=False,
            ws_ping_interval=heartbeat_seconds,
            ws_ping_timeout=_MISSED_HEARTBEATS * heartbeat_seconds,
        )
        super().__init__(config)

    @property
    def connections(self) -> Sized:
        return self.server_state.connections

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn would raise the signal again as it ends, before our children are stopped."""
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_started()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.on_stopping()  # The application itself hears of it only after the drain.
        await super().shutdown(sockets)


class _Http(HttpToolsProtocol):
    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        del self.parser  # It refers back to this object, which would be a cycle.

    def shutdown(self) -> None:
        super().shutdown()
        self._abort_stream()

    def _abort_stream(self) -> None:
        """A response that ended in good order would pass for a completed subscription."""
        if self.transport.is_closing():
            return
        if self.cycle.chunked_encoding:
            self.transport.abort()
        else:  # The request under way may yet turn out to be a stream.
            self.loop.call_later(0.05, self._abort_stream)


class _WebSocket(WebSocketsSansIOProtocol):
    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            extensions: dict[str, Any] = self.scope["extensions"]
            extensions[SEND_NOW] = self.send_now

    def connection_lost(self, exc: Exception | None) -> None:
        """Breaks two cycles, which cli/gc.py would leave until memory has grown."""
        super().connection_lost(exc)
        self.conn.parser.close()
        if scope := getattr(self, "scope", None):
            scope["extensions"].pop(SEND_NOW, None)

    def send_now(self, *texts: bytes) -> bool:
        """False, with nothing sent, if a text is long, the peer is behind or the socket shut."""
        if self.close_sent or self.transport.is_closing() or not self.writable.is_set():
            return False
        frames = b""
        for text in texts:
            if (size := len(text)) > 0xFFFF:
                return False
            # RFC 6455, 5.2: a whole text frame, with no mask.
            frames += (b"\x81%c" % size if size < 126 else b"\x81\x7e" + size.to_bytes(2)) + text
        self.transport.write(frames)
        return True
