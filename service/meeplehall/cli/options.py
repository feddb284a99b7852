"""The flags that commands share. Each flag is also a MEEPLEHALL_ variable."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import click
from platformdirs import user_data_path

CommandT = TypeVar("CommandT", bound=Callable[..., Any])


def variable_for(flag: str) -> str:
    return "MEEPLEHALL_" + flag.removeprefix("--").replace("-", "_").upper()


def setting(flag: str, **details: Any) -> Callable[[CommandT], CommandT]:
    details.setdefault("show_default", details.get("default") != "")
    return click.option(flag, envvar=variable_for(flag), show_envvar=True, **details)


def _checked_prefix(context: click.Context, parameter: click.Parameter, prefix: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", prefix):
        raise click.BadParameter("Use 1 to 64 letters, digits, dashes and underscores.")
    return prefix


data_dir_setting = partial(
    setting,
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_data_path("meeplehall"),
    help="Where the private store keeps its data.",
)
data_dir = data_dir_setting()

_SHORTEST_ADMIN_TOKEN = 16


def _admin_token(text: str) -> str:
    """Without the line break that a secret's file ends with."""
    if not re.fullmatch(f"[!-~]{{{_SHORTEST_ADMIN_TOKEN},}}", token := text.strip()):
        raise click.BadParameter(
            f"Give at least {_SHORTEST_ADMIN_TOKEN} ASCII characters with no space, "
            "such as those of `openssl rand -hex 32`."
        )
    return token


admin_token = partial(setting, "--admin-token", type=_admin_token, metavar="TOKEN")

redis_url = setting(
    "--redis-url", metavar="URL", help="A Redis to use in place of a private store."
)

archive_url = setting(
    "--archive-url",
    metavar="URL",
    help="sqlite:///FILE or postgresql://..., for games that are over.  "
    "[default: a file beside the private store, and none with --redis-url]",
)

log_format = setting(
    "--log-format",
    type=click.Choice(["text", "json"]),
    default="text",
    help="json: an object a line.",
)

key_prefix = setting(
    "--key-prefix",
    default="meeplehall",
    callback=_checked_prefix,
    help="Starts the name of every key and queue, so that services can share a Redis.",
)

# A job that ran much longer would be taken for lost, and issued again.
bot_think_ms = setting(
    "--bot-think-ms",
    type=click.IntRange(1, 4000),
    default=500,
    help="How long a HARD bot thinks about a turn.",
)

# A `serve` that outlives an upgrade starts its children with the second name.
parent_fd = click.option("--parent-fd", "--lifeline-fd", type=int, hidden=True)

_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days"}


def duration(text: str) -> timedelta:
    parts = re.fullmatch(r"([1-9][0-9]{0,4})([smhd])", text)
    if parts is None:
        raise click.BadParameter("Give 1 to 99999 with a unit: 30s, 10m, 12h or 7d.")
    return timedelta(**{_UNITS[parts[2]]: int(parts[1])})


def web_address(text: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(text)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return text
    raise click.BadParameter("Give an address that starts with https:// or http://.")
