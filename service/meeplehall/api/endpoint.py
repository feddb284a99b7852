"""/graphql, over HTTP and websockets."""

from collections.abc import AsyncGenerator, Mapping
from contextlib import suppress
from importlib.resources import files
from json import JSONDecodeError

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, Response
from starlette.websockets import WebSocketState
from strawberry.asgi import ASGIWebSocketAdapter, GraphQL
from strawberry.http.exceptions import NonJsonMessageReceived, WebSocketDisconnected

from meeplehall.api.context import Context
from meeplehall.api.schema import SCHEMA

_KEEP_ALIVE_SECONDS = 15
"""For the legacy websocket protocol, whose clients hang up after 30 s of silence."""


class _WebSocket(ASGIWebSocketAdapter):
    async def iter_json(self, *, ignore_parsing_errors: bool = False) -> AsyncGenerator[object]:
        async for message in super().iter_json(ignore_parsing_errors=ignore_parsing_errors):
            if _is_well_formed(message):
                yield message
            elif not ignore_parsing_errors:
                raise NonJsonMessageReceived

    async def send_json(self, message: Mapping[str, object]) -> None:
        """A phone that drops off is no fault. The reading side finds out, and ends its work."""
        if self.ws.application_state is WebSocketState.CONNECTED:
            with suppress(WebSocketDisconnected):
                await super().send_json(message)


def _is_well_formed(message: object) -> bool:
    """Strawberry takes these shapes on trust."""
    match message:
        case {"type": "subscribe" | "start", "id": str() | int(), "payload": dict(payload)}:
            variables, name = payload.get("variables"), payload.get("operationName")
            return (
                isinstance(payload.get("query"), str)
                and isinstance(variables, dict | None)
                and isinstance(name, str | None)
            )
        case {"type": "complete" | "stop", "id": str() | int()}:
            return True
        case {"type": str(kind)}:
            return kind not in ("subscribe", "start", "complete", "stop")
    return False


class Endpoint(GraphQL[Context, None]):
    websocket_adapter_class = _WebSocket

    def __init__(self) -> None:
        super().__init__(SCHEMA, keep_alive=True, keep_alive_interval=_KEEP_ALIVE_SECONDS)

    async def get_context(self, request: HTTPConnection, response: object) -> Context:
        return Context(request.state.hall, request.headers.get("authorization"))

    async def render_graphql_ide(self, request: Request) -> Response:
        return HTMLResponse(files(__package__).joinpath("graphiql.html").read_text("utf-8"))

    def decode_json(self, data: str | bytes) -> object:
        """Fails in the one way that Strawberry reports to the client."""
        try:
            decoded = super().decode_json(data)
        except (ValueError, RecursionError) as error:
            raise JSONDecodeError(str(error), "", 0) from error
        if not isinstance(decoded, dict | None):
            raise JSONDecodeError("Expected an object", "", 0)
        return decoded or {}
