"""The product as it is installed outside the checkout, on a machine with nothing cached."""

import subprocess
import sys

import pytest

from tests.support.operations import ROOT
from tests.support.playing import SHORT_PILE, open_table, play_my_seat
from tests.support.service import Process, Service

pytestmark = [pytest.mark.install, pytest.mark.timeout(1200)]


def call(*command):
    return subprocess.run(list(map(str, command)), cwd=ROOT, check=True, stdout=subprocess.PIPE)


def wheel(folder):
    call(sys.executable, "-m", "build", "--outdir", folder / "dist")
    [built] = folder.glob("dist/*.whl")
    return built


def git_url(folder):
    return f"git+{ROOT.as_uri()}@{call('git', 'rev-parse', 'HEAD').stdout.decode().strip()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_meeplehall_sets_itself_up_and_plays(source, tmp_path):
    venv = tmp_path / "venv"
    call(sys.executable, "-m", "venv", venv)
    call(venv / "bin/pip", "install", "--quiet", "-c", "constraints.txt", source(tmp_path))
    bare = {"PATH": str(venv / "bin"), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    flags = ["--bot-think-ms", 5]
    with Service(tmp_path, *flags, workers=1, command=[venv / "bin/meeplehall"], **bare) as service:
        ada = service.guest()
        assert not service.is_ready(), "The API serves while the bots are still compiling."
        assert "GraphiQL" in service.http.get("/graphql", headers={"Accept": "text/html"}).text
        service.once_ready()
        for kind, rules in (("Parade", {}), ("Carcassonne", {"tiles": SHORT_PILE})):
            game = ada.do("AddBot", gameId=open_table(ada, kind, rules)["id"], level="HARD")
            assert play_my_seat(ada, game)["status"] == "FINISHED"
    assert "Fetching Valkey" in service.log
    assert "Compiling the bots" in service.log
    assert "ERROR" not in service.log


def test_make_serve_serves(tmp_path):
    flags = f"ARGS=--port 0 --workers 0 --data-dir {tmp_path}"
    with Process(tmp_path, "make", "serve", flags, cwd=ROOT) as make:
        assert make.says("Meeplehall is serving at http://127.0.0.1")
