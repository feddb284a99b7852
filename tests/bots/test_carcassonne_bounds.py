"""The kernels' tests once more, with Numba checking every index."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1800)]

HERE = Path(__file__).parent
PAST_THE_END = """
from meeplehall_workers.bots.carcassonne.rules.game import MOST_SITES, Game
from meeplehall_workers.bots.carcassonne.rules.laying import lay
from meeplehall_workers.bots.records import blank
lay(blank(Game), MOST_SITES, 0)
"""


def run_checked(*arguments):
    env = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


def test_the_checks_notice_an_index_past_the_end_of_a_field():
    assert "IndexError" in run_checked("-c", PAST_THE_END).stderr


def test_no_kernel_indexes_past_the_end_of_an_array():
    names = ("kernels", "levels", "search", "training")
    files = [HERE / f"test_carcassonne_{name}.py" for name in names]
    result = run_checked("-m", "pytest", "-xq", "-m", "slow or not slow", "--timeout=900", *files)
    assert result.returncode == 0, result.stdout
