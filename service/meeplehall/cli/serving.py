"""Starting the store, the workers and the API, and stopping them in the opposite order."""

import asyncio
import errno
import signal
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import click
import uvicorn
import uvloop

from meeplehall.api.app import LARGEST_REQUEST, create_app
from meeplehall.api.transports.connections import drop_silent_peers, uvicorn_settings
from meeplehall.cli.children import StoreChild, WorkerChild, running
from meeplehall.cli.options import variable_for
from meeplehall.hall.house import HouseRules, IdentityProvider
from meeplehall.store.connection import UnusableStore, check_store
from meeplehall.store.embedded.folder import PrivateStore, private_store
from meeplehall.store.keys import Keys
from meeplehall.store.store import Store

_DRAIN_SECONDS = 3


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str
    port: int
    allowed_origins: tuple[str, ...]
    heartbeat: timedelta
    data_dir: Path
    redis_url: str | None
    workers: int
    key_prefix: str
    bot_think_ms: int
    rate_limits: bool
    token_lifetime: timedelta
    abandon_after: timedelta
    keep_finished: timedelta | None
    jwt_issuer: str | None
    jwt_audience: str | None
    jwks_url: str | None
    webhook_url: str | None
    webhook_secret: str | None

    @property
    def house(self) -> HouseRules:
        provider = None
        if self.jwt_issuer and self.jwt_audience and self.jwks_url:
            provider = IdentityProvider(self.jwt_issuer, self.jwt_audience, self.jwks_url)
        return HouseRules(
            has_quotas=self.rate_limits,
            sends_webhooks=self.webhook_url is not None,
            token_lifetime=self.token_lifetime,
            abandon_after=self.abandon_after,
            keep_finished=self.keep_finished,
            identity_provider=provider,
        )

    def children(self, url: str) -> list[WorkerChild]:
        variables = {
            variable_for("--redis-url"): url,
            variable_for("--key-prefix"): self.key_prefix,
            variable_for("--bot-think-ms"): str(self.bot_think_ms),
            variable_for("--webhook-url"): self.webhook_url or "",
            variable_for("--webhook-secret"): self.webhook_secret or "",
        }
        commands = ["worker"] * self.workers + (["notifier"] if self.webhook_url else [])
        return [WorkerChild(command, variables) for command in commands]


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn would raise the signal again as it ends, before our children are stopped."""
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for listener in sockets or ():
            host, port = listener.getsockname()[:2]
            shown = f"[{host}]" if ":" in host else host
            click.echo(f"Meeplehall is serving at http://{shown}:{port}/graphql")
            click.echo(f"To play, open http://{shown}:{port}/ in a browser.")


def serve_until_stopped(settings: Settings) -> None:
    try:
        with ExitStack() as stack:
            store = settings.redis_url or stack.enter_context(private_store(settings.data_dir))
            listener = stack.enter_context(_listen(settings.host, settings.port))
            uvloop.run(_serve(settings, store, listener))
    except UnusableStore as error:
        raise click.ClickException(str(error)) from error


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(f"Port {port} is in use. Give another --port.") from error
        raise click.ClickException(f"Cannot listen on {host}: {error.strerror}") from error


async def _serve(settings: Settings, where: str | PrivateStore, listener: socket.socket) -> None:
    url, keys = where if isinstance(where, str) else where.url, Keys(settings.key_prefix)
    workers = settings.children(url)
    heartbeat_seconds = settings.heartbeat.total_seconds()
    drop_silent_peers(listener, heartbeat_seconds)
    app = create_app(
        Store(url, keys),
        settings.house,
        lambda: all(worker.is_ready for worker in workers),
        heartbeat_seconds=heartbeat_seconds,
        origins=settings.allowed_origins,
    )
    server = _Server(
        uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            ws_max_size=LARGEST_REQUEST,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=_DRAIN_SECONDS,
            **uvicorn_settings(heartbeat_seconds),
        )
    )
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            asyncio.get_running_loop().add_signal_handler(number, server.handle_exit, number, None)

    stores = [] if isinstance(where, str) else [StoreChild(where)]
    async with running(stores):
        for store in stores:
            while not store.has_loaded():
                if server.should_exit:
                    return
                await asyncio.sleep(0.02)
        check_store(url, keys)
        async with running(workers):
            await server.serve([listener])
