"""`meeplehall serve`"""

from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from meeplehall.cli import options
from meeplehall.cli.logs import log_to_stderr


@click.command()
@options.setting("--host", default="127.0.0.1", help="The address to listen on.")
@options.setting("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes a free one.")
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
def serve(**settings: Any) -> None:
    """Run the API, its workers and, without --redis-url, a private store."""
    from meeplehall.cli.serving import Settings, serve_until_stopped

    log_to_stderr()
    serve_until_stopped(Settings(**settings))
