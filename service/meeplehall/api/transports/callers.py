"""Who is at the other end of a request or a websocket."""

from starlette.requests import HTTPConnection

from meeplehall.api.context import Context


def context_of(connection: HTTPConnection) -> Context:
    return Context(
        connection.state.hall,
        connection.headers.get("authorization"),
        address=connection.client.host if connection.client else "",
    )
