"""`meeplehall serve`"""

import re
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from meeplehall.cli import options
from meeplehall.cli.logs import log_to_stderr

_TOGETHER = [
    ("--jwt-issuer", "--jwt-audience", "--jwks-url"),
    ("--webhook-url", "--webhook-secret"),
]

_time = partial(options.setting, type=options.duration, metavar="TIME")


def _origins(text: str) -> tuple[str, ...]:
    """As browsers write them: in lower case, and without a default port."""
    from strawberry.http.websocket_origin import normalize_origin

    origins = []
    for given in text.replace(",", " ").split():
        is_bare = re.fullmatch(r"[a-z][a-z0-9+.-]*://[][a-z0-9_.:-]+/?", given, re.I | re.A)
        origin = normalize_origin(given) if is_bare else None
        if origin is None and given != "*":
            raise click.BadParameter(
                f"{given!r} is not an origin. Give a scheme, a host and perhaps a port, as in "
                "https://example.com,http://localhost:5173, or * for all."
            )
        origins.append(origin or given)
    return tuple(origins)


def _heartbeat(text: str) -> timedelta:
    if (interval := options.duration(text)) > timedelta(minutes=10):
        raise click.BadParameter("Give 1s to 10m.")
    return interval


@click.command()
@options.setting("--host", default="127.0.0.1", help="The address to listen on.")
@options.setting("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes a free one.")
@options.setting(
    "--allowed-origins",
    type=_origins,
    default="",
    metavar="ORIGIN,...",
    help="Other sites whose pages may call the API, or * for all.  [default: none]",
)
@_time(
    "--heartbeat",
    type=_heartbeat,
    default="10s",
    help="A client that is silent for three of these is dropped.",
)
@options.setting(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_data_path("meeplehall"),
    help="Where the private store keeps its data.",
)
@options.setting("--redis-url", metavar="URL", help="A Redis to use in place of a private store.")
@options.setting("--workers", type=click.IntRange(0, 256), default=2, help="0 for none.")
@options.key_prefix
@options.bot_think_ms
@options.setting(
    "--rate-limits",
    type=click.BOOL,
    default="on",
    metavar="on|off",
    help="off lifts each player's quotas, for load tests.",
)
@_time("--token-lifetime", default="180d", help="A token expires when unused this long.")
@_time("--abandon-after", default="7d", help="A table where no player acts this long is abandoned.")
@_time("--keep-finished", help="Delete games this long after their end.  [default: never]")
@options.setting("--jwt-issuer", help="With the next two, accept an identity provider's JWTs.")
@options.setting("--jwt-audience", help="The `aud` that they must have.")
@options.setting("--jwks-url", type=options.web_address, metavar="URL", help="Its public keys.")
@options.webhook_url(help="Gets a signed notice of each turn, challenge and end of a game.")
@options.webhook_secret()
def serve(**settings: Any) -> None:
    """Run the API, its workers and, without --redis-url, a private store."""
    for group in _TOGETHER:
        if len({settings[flag[2:].replace("-", "_")] is None for flag in group}) > 1:
            raise click.UsageError(f"Give all of these or none: {', '.join(group)}.")

    from meeplehall.cli.serving import Settings, serve_until_stopped

    log_to_stderr()
    serve_until_stopped(Settings(**settings))
