"""`meeplehall worker`"""

import logging
from contextlib import suppress
from functools import cache

import click

from meeplehall.cli import options
from meeplehall.cli.lifeline import hold_lifeline
from meeplehall.cli.logs import log_to_stderr

logger = logging.getLogger(__name__)


@click.command()
@options.setting("--redis-url", required=True, metavar="URL", help="The service's Redis.")
@options.key_prefix
@options.bot_think_ms
@click.option("--lifeline-fd", type=int, hidden=True)
def worker(redis_url: str, key_prefix: str, bot_think_ms: int, lifeline_fd: int | None) -> None:
    """Run one worker, which plays bots, scores games and gives advice."""
    from meeplehall.store.connection import UnusableStore, check_store
    from meeplehall.store.keys import Keys

    log_to_stderr()
    if lifeline_fd is None:
        on_ready = cache(lambda: logger.info("The worker is ready for jobs."))
    else:
        on_ready = cache(hold_lifeline(lifeline_fd))
    try:
        check_store(redis_url, Keys(key_prefix))
    except UnusableStore as error:
        raise click.ClickException(str(error)) from error

    from meeplehall_workers.worker import work

    with suppress(KeyboardInterrupt):
        work(redis_url, Keys(key_prefix), bot_think_ms, on_ready)
