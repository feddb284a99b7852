"""The kernel cache, which rests on how Numba reads `config.CACHE_DIR`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import meeplehall
import meeplehall_workers

SCRIPT = """
from meeplehall_workers.bots.carcassonne.rules.game import step
step(1, 2)
print("loaded" if step.stats.cache_hits else "compiled")
"""


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """A copy of the packages, in which one kernel has been compiled."""
    root = tmp_path_factory.mktemp("sources")
    for package in (meeplehall, meeplehall_workers):
        shutil.copytree(Path(package.__file__).parent, root / package.__name__)
    assert run_kernel(root) == "compiled"
    return root


def run_kernel(root):
    env = os.environ | {"NUMBA_CACHE_DIR": str(root / "cache")}
    command = [sys.executable, "-c", SCRIPT]
    return subprocess.check_output(command, cwd=root, env=env, text=True).strip()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changed", "outcome"),
    [
        ("meeplehall_workers/bots/carcassonne/evaluation/terms.py", "compiled"),
        ("meeplehall_workers/bots/records.py", "compiled"),
        ("meeplehall/games/carcassonne/tiles.py", "compiled"),
        ("meeplehall_workers/bots/parade/rules/table.py", "loaded"),
    ],
)
def test_a_kernel_is_cached_until_a_source_of_its_game_changes(sources, changed, outcome):
    file = sources / changed
    original = file.read_text()
    file.write_text(original + "# A change.\n")
    try:
        assert run_kernel(sources) == outcome
    finally:
        file.write_text(original)
