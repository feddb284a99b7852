"""The browser client, and pictures of the tiles."""

from starlette.routing import BaseRoute

ROUTES: list[BaseRoute] = []
