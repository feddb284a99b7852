"""The browser client, and pictures of the tiles."""

from functools import partial
from hashlib import sha256
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from meeplehall.games.carcassonne import ALL_KINDS
from meeplehall.web.tiles import cutout, picture

STATIC = Path(__file__).with_name("static")

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)

_FOR_ANY_SITE = {"Access-Control-Allow-Origin": "*"}

# The system's own table may call a module text/plain, which browsers refuse to run.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".graphql": "text/plain",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}

_FILES = {
    path.relative_to(STATIC).as_posix(): path
    for path in STATIC.rglob("*")
    if path.suffix in _MEDIA_TYPES
}


def _respond(request: Request, body: bytes, suffix: str, **more: str) -> Response:
    """Browsers ask each time whether their copy still holds, so an upgrade reaches them whole."""
    etag = f'"{sha256(body).hexdigest()[:20]}"'
    headers = {
        "Cache-Control": "no-cache",
        "Content-Security-Policy": POLICY,
        "ETag": etag,
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    } | more
    if etag in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    return Response(body, headers=headers, media_type=_MEDIA_TYPES[suffix])


def _file(request: Request, name: str | None = None) -> Response:
    path = _FILES.get(name or request.path_params["name"])
    if path is None:
        raise HTTPException(404)
    return _respond(request, path.read_bytes(), path.suffix)


def _tile(request: Request) -> Response:
    kind = request.path_params["kind"]
    if kind not in ALL_KINDS:
        raise HTTPException(404)
    return _respond(request, picture(kind).encode(), ".svg", **_FOR_ANY_SITE)


def _cutout(request: Request) -> Response:
    kind, index = request.path_params["kind"], request.path_params["index"]
    if kind not in ALL_KINDS or index not in map(str, range(len(ALL_KINDS[kind].face.pieces))):
        raise HTTPException(404)
    return _respond(request, cutout(kind, int(index)).encode(), ".svg", **_FOR_ANY_SITE)


ROUTES: list[BaseRoute] = [
    Route("/", partial(_file, name="index.html")),
    Route("/static/{name:path}", _file),
    Route("/tiles/{kind}.svg", _tile),
    Route("/tiles/{kind}/{index}.svg", _cutout),
]
