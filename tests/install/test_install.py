"""The product as it is installed outside the checkout, on a machine with nothing cached."""

import shutil
import subprocess
import sys

import pytest

from tests.support.operations import ROOT
from tests.support.playing import SHORT_PILE, open_table, play_my_seat
from tests.support.service import Process, Service, clean_environment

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


@pytest.fixture
def checkout(tmp_path):
    """What an install needs of it, with no .venv."""
    folder = tmp_path / "checkout"
    for name in ("service", "workers"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("Makefile", "README.md", "constraints.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return folder


def make(checkout, *arguments, **variables):
    command = ["make", f"PYTHON={sys.executable}", *arguments]
    environment = clean_environment(**variables)
    return subprocess.run(command, cwd=checkout, env=environment, capture_output=True, text=True)


def test_make_serve_installs_no_tools_and_they_can_be_added(checkout, tmp_path):
    flags = f"PYTHON={sys.executable}", f"ARGS=--port 0 --workers 0 --data-dir {tmp_path / 'data'}"
    with Process(tmp_path, "make", "serve", *flags, cwd=checkout) as serving:
        assert serving.says("Meeplehall is serving at http://127.0.0.1", patience=600)
    assert not (checkout / ".venv/bin/pytest").exists()

    assert make(checkout, "format").returncode == 0
    assert (checkout / ".venv/bin/pytest").exists()
    assert "pip install" not in make(checkout, "--dry-run", "serve", "test").stdout


def test_make_tells_an_intel_mac_why_it_cannot_install(checkout, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import platform\nplatform.system, platform.machine = lambda: 'Darwin', lambda: 'x86_64'"
    )
    result = make(checkout, "serve", PYTHONPATH=str(tmp_path))
    assert result.returncode != 0
    assert "no wheel for Intel Macs" in result.stderr
    assert not (checkout / ".venv").exists()
