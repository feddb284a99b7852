import json
import re
import runpy

import pytest
from click.testing import CliRunner

from meeplehall.cli.arena import arena
from tests.support.operations import ROOT

SHOWN = [
    code
    for page in ("lab.md", "environments.md")
    for code in re.findall(r"```python\n(.*?)```", (ROOT / "docs/bots" / page).read_text(), re.S)
]


@pytest.mark.parametrize(
    ("game", "games"), [("parade", 6), pytest.param("carcassonne", 2, marks=pytest.mark.slow)]
)
def test_the_search_bot_beats_random(game, games):
    bot = str(ROOT / "examples" / "search_bot.py")
    result = CliRunner().invoke(
        arena, [game, bot, "random", f"--games={games}", "--jobs=1", "--json"]
    )
    assert json.loads(result.stdout)["entrants"][0]["margin"]["mean"] > 10


@pytest.mark.slow
def test_the_trained_agent_beats_random_and_started_no_better(capsys):
    runpy.run_path(str(ROOT / "examples" / "train_parade.py"), run_name="__main__")
    first, *_, last = map(int, re.findall(r"wins (\d+)%", capsys.readouterr().out))
    assert first < 65 < 75 <= last


@pytest.mark.parametrize("code", SHOWN, ids=range(len(SHOWN)))
def test_the_code_in_the_manual_runs(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out
