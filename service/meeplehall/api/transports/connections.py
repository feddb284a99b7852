"""What only the server can do to a connection: drop a dead one, and cut a stream short."""

import socket
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_SILENT_BEATS = 2
"""A peer is dead when it has left a heartbeat unanswered for this many more."""

_IDLE_SECONDS = 75
"""Longer than clients and proxies keep an idle connection, or a request could meet its closing."""


def drop_silent_peers(listener: socket.socket, heartbeat_seconds: float) -> None:
    """A stream's client never speaks, so only TCP can tell that heartbeats no longer arrive.

    Connections inherit the option. Where it is missing, TCP gives up in its own time.
    """
    if option := getattr(socket, "TCP_USER_TIMEOUT", None):
        milliseconds = int(_SILENT_BEATS * heartbeat_seconds * 1000)
        listener.setsockopt(socket.IPPROTO_TCP, option, milliseconds)


def uvicorn_settings(heartbeat_seconds: float) -> dict[str, Any]:
    return {
        "http": _Http,
        "timeout_keep_alive": _IDLE_SECONDS,
        "ws_ping_interval": heartbeat_seconds,
        "ws_ping_timeout": _SILENT_BEATS * heartbeat_seconds,
    }


class _Http(HttpToolsProtocol):
    def shutdown(self) -> None:
        super().shutdown()
        self._cut_stream()

    def _cut_stream(self) -> None:
        """A response that ended in good order would pass for a completed subscription."""
        if self.transport.is_closing():
            return
        if self.cycle.chunked_encoding:
            self.transport.abort()
        else:  # The request under way may yet turn out to be a stream.
            self.loop.call_later(0.05, self._cut_stream)
