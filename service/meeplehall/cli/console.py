"""Where the commands print their tables."""

import sys

from rich.console import Console

UNWRAPPED = 100_000
"""A width that no table reaches."""


def table_console() -> Console:
    """Only a terminal has a width to fit. In a pipe or a file, each row stays on one line."""
    return Console(width=None if sys.stdout.isatty() else UNWRAPPED)
