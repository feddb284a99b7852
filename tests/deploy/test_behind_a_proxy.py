"""The topology of deploy/compose.yaml as plain processes, behind Caddy with its Caddyfile."""

import asyncio
import shutil
import signal
import socket
from contextlib import ExitStack, suppress
from functools import partial

import httpx
import pytest

from meeplehall.client import Client, Status
from meeplehall.games import parade
from tests.support.operations import ROOT
from tests.support.service import Process
from tests.support.waiting import PATIENCE, eventually

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("caddy"), reason="Caddy is not on the PATH."),
]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def status_of(url):
    with suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False).status_code


async def play_while_each_api_restarts(url, restarts):
    async with Client(url) as client:
        await client.sign_in_as_guest("Ada")
        game = await client.add_bot((await client.create_game(parade.Options())).id)
        seen = []
        async for now in client.watch(game.id, after_version=0):
            seen.append(now)
            if restarts and now.version % 4 == 0:
                await asyncio.to_thread(restarts.pop())
            if now.moves and now.version == (await client.game(game.id)).version:
                await client.play(now, now.moves[0])
    return seen


def test_a_game_goes_on_through_the_proxy_while_the_api_is_replaced(site, tmp_path):
    caddyfile, origin = tmp_path / "Caddyfile", f"http://127.0.0.1:{free_port()}"
    shipped = (ROOT / "deploy" / "Caddyfile").read_text()
    caddyfile.write_text(shipped.replace("admin off", "admin off\n\tdefault_bind 127.0.0.1"))
    with ExitStack() as stack:

        def start_api(port=0):
            return stack.enter_context(site.api("--trusted-proxies", "127.0.0.1", port=port))

        def replace(api):
            assert api.stop(signal.SIGTERM) == 0
            start_api(api.port)

        apis = [start_api(), start_api()]
        stack.enter_context(site.worker())
        settings = {
            "SITE": origin,
            "UPSTREAMS": " ".join(f"127.0.0.1:{api.port}" for api in apis),
            **dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path)),
        }
        stack.enter_context(Process(tmp_path, "caddy", "run", "--config", caddyfile, **settings))
        eventually(lambda: status_of(f"{origin}/readyz") == 200)
        assert (status_of(f"{origin}/"), status_of(f"{origin}/metrics")) == (200, 404)

        restarts = [partial(replace, api) for api in apis]
        playing = play_while_each_api_restarts(f"{origin}/graphql", restarts)
        seen = asyncio.run(asyncio.wait_for(playing, 2 * PATIENCE))
    assert not restarts
    assert [now.version for now in seen] == list(range(1, len(seen) + 1))
    assert seen[-1].status is Status.FINISHED
