"""The ASGI application: its routes, and what runs beside them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.resources import files

from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from strawberry.asgi import GraphQL

from meeplehall.api.context import Context
from meeplehall.api.schema import SCHEMA
from meeplehall.hall import Hall
from meeplehall.refusals import Refusal
from meeplehall.store.store import Store

LARGEST_REQUEST = 1024 * 1024
"""In bytes, for a body and for a websocket's message."""

_KEEP_ALIVE_SECONDS = 15
"""For the legacy websocket protocol, whose clients hang up after 30 s of silence."""


class _Endpoint(GraphQL[Context, None]):
    async def get_context(self, request: HTTPConnection, response: object) -> Context:
        return Context(request.state.hall, request.headers.get("authorization"))

    async def render_graphql_ide(self, request: Request) -> Response:
        return HTMLResponse(files(__package__).joinpath("graphiql.html").read_text("utf-8"))


def create_app(
    store: Store, *, has_quotas: bool, workers_are_ready: Callable[[], bool]
) -> Starlette:
    """The application closes the store when it ends."""
    hall = Hall(store, has_quotas=has_quotas)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, Hall]]:
        tasks = [asyncio.create_task(store.feed.run()), asyncio.create_task(hall.chores.sweep())]
        yield {"hall": hall}
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=1)
        await store.close()

    async def healthz(request: Request) -> Response:
        return PlainTextResponse("ok\n")

    async def readyz(request: Request) -> Response:
        try:
            await store.check()
        except Refusal:
            return PlainTextResponse("The store does not answer.\n", 503)
        if not workers_are_ready():
            return PlainTextResponse("The workers are starting.\n", 503)
        return PlainTextResponse("ok\n")

    endpoint = _Endpoint(SCHEMA, keep_alive=True, keep_alive_interval=_KEEP_ALIVE_SECONDS)
    routes = [
        Route("/graphql", endpoint),
        WebSocketRoute("/graphql", endpoint),
        Route("/healthz", healthz),
        Route("/readyz", readyz),
    ]
    return Starlette(routes=routes, lifespan=lifespan, max_body_size=LARGEST_REQUEST)
