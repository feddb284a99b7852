"""The flags that `serve` and `worker` share. Each flag is also a MEEPLEHALL_ variable."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

CommandT = TypeVar("CommandT", bound=Callable[..., Any])


def variable_for(flag: str) -> str:
    return "MEEPLEHALL_" + flag.removeprefix("--").replace("-", "_").upper()


def setting(flag: str, **details: Any) -> Callable[[CommandT], CommandT]:
    details.setdefault("show_default", True)
    return click.option(flag, envvar=variable_for(flag), show_envvar=True, **details)


def _checked_prefix(context: click.Context, parameter: click.Parameter, prefix: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", prefix):
        raise click.BadParameter("Use 1 to 64 letters, digits, dashes and underscores.")
    return prefix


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
