"""The browser client, and pictures of the tiles."""

from functools import cache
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
_FOR_A_YEAR = {"Cache-Control": "max-age=31536000, immutable"}

# The system's own table may call a module text/plain, which browsers refuse to run.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".graphql": "text/plain",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


@cache
def _files() -> dict[str, bytes]:
    """Read once, so that they stay what the fingerprint says."""
    paths = sorted(path for path in STATIC.rglob("*") if path.suffix in _MEDIA_TYPES)
    return {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}


@cache
def _fingerprint() -> str:
    return sha256(repr(_files()).encode()).hexdigest()[:12]


def _respond(request: Request, body: bytes, suffix: str, **more: str) -> Response:
    """Unless `more` says otherwise, browsers ask each time whether their copy still holds."""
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


def _index(request: Request) -> Response:
    """Its files' addresses change with any of the files, so an upgrade reaches a browser whole."""
    page = _files()["index.html"].replace(b'"static/', f'"static/@{_fingerprint()}/'.encode())
    return _respond(request, page, ".html")


def _file(request: Request) -> Response:
    """A page from another version gets this version's file, and may not keep it."""
    name = request.path_params["name"]
    if name not in _files():
        raise HTTPException(404)
    is_current = request.path_params.get("fingerprint") == _fingerprint()
    caching = _FOR_A_YEAR if is_current else {}
    return _respond(request, _files()[name], Path(name).suffix, **caching)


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
    Route("/", _index),
    Route("/static/@{fingerprint}/{name:path}", _file),
    Route("/static/{name:path}", _file),
    Route("/tiles/{kind}.svg", _tile),
    Route("/tiles/{kind}/{index}.svg", _cutout),
]
