import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest
from click.testing import CliRunner, Result

from meeplehall.cli.arena import arena
from meeplehall.cli.console import table_console
from meeplehall_workers.arena.intervals import Estimate
from meeplehall_workers.arena.loading import load_bot
from meeplehall_workers.arena.results import Results, Standing, as_table

FIRST_MOVE = """
def choose(view, moves):
    return moves[0]

if __name__ == "__main__":
    raise RuntimeError("This would go online.")
"""


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    load_bot.cache_clear()
    write("first.py", FIRST_MOVE)


def write(name: str, source: str) -> None:
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(source)


def run(line: str) -> Result:
    return CliRunner().invoke(arena, ["--jobs=1", *line.split()], catch_exceptions=False)


def results(line: str) -> Any:
    result = run(f"{line} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def strength(line: str) -> list[Any]:
    return [(each["win_rate"], each["margin"]) for each in results(line)["entrants"]]


def test_greedy_beats_random_at_parade_where_points_are_bad() -> None:
    greedy, random = results("parade greedy random --games 40")["entrants"]
    assert greedy["win_rate"]["low"] > 0.6
    assert greedy["margin"]["low"] > 0
    assert random["margin"]["mean"] == -greedy["margin"]["mean"]
    assert greedy["p99_over_budget_ms"] is None
    assert random["p99_over_budget_ms"] is not None


def test_the_table_names_the_match_and_each_entrant() -> None:
    table = run("parade hard:2batches easy:50 --games 4 --seed 7").stdout
    assert "Parade: 4 games on 2 deals, seed 7" in table
    assert "hard:2batches" in table
    assert "easy:50" in table


def test_a_row_stays_on_one_line_in_a_pipe() -> None:
    name = f"{'long' * 20}/bot.py"
    write(name, FIRST_MOVE)
    [row] = (
        line for line in run(f"parade {name} easy --games 4").stdout.splitlines() if name in line
    )
    assert row.count(" to ") == 2


@pytest.mark.parametrize("columns", [50, 80])
def test_a_narrow_terminal_wraps_the_figures_and_cuts_none(columns, capsys, monkeypatch) -> None:
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", str(columns))
    slow = Standing("hard:500", Estimate(1, 0.012, 1), Estimate(124, -139.5, 187.5), 1234.5, 734.5)
    table_console().print(as_table(Results("Parade", [], 7, 2, 4, False, [slow])))
    printed = capsys.readouterr().out
    for whole in ("hard:500", "(1.2", "100.0)", "+124.0", "(-139.5", "+187.5)", "1234.50", "734.5"):
        assert whole in printed


def test_a_bot_draws_with_itself_because_it_plays_each_deal_from_every_seat() -> None:
    match = results("parade first.py first.py first.py --games 10")
    assert (match["games"], match["deals"]) == (12, 4)
    assert [each["win_rate"]["mean"] for each in match["entrants"]] == pytest.approx([1 / 3] * 3)


def test_the_seed_decides_the_result_and_the_number_of_processes_does_not() -> None:
    write("dice.py", "import random\ndef roll(view, moves): print(1); return random.choice(moves)")
    line = "parade dice.py:roll first.py --games 20"
    assert strength(line) == strength(f"{line} --jobs 2") != strength(f"{line} --seed 1")


def test_a_carcassonne_bot_is_asked_for_the_tile_and_for_the_figure() -> None:
    write(
        "phases.py",
        "seen = set()\n"
        "def choose(view, moves):\n"
        "    seen.add((view.phase, view.variant.river, view.variant.farmers))\n"
        "    return moves[0]\n",
    )
    match = results("carcassonne phases:choose first.py --games 1 --river")
    assert match["options"] == ["river"]
    seen = sys.modules.pop("phases").seen
    assert seen == {("PLACE_TILE", True, False), ("PLACE_MEEPLE", True, False)}


def test_six_entrants_play_with_both_expansions() -> None:
    flags = "--inns-and-cathedrals --traders-and-builders"
    match = results(f"carcassonne{' first.py' * 6} --games 1 {flags}")
    assert match["options"] == ["inns_and_cathedrals", "traders_and_builders"]
    assert match["games"] == len(match["entrants"]) == 6


def test_two_bot_files_may_share_a_name_and_import_their_neighbours() -> None:
    write("old/bot.py", FIRST_MOVE)
    write("new/bot.py", "from tactics import LAST\ndef choose(view, moves): return moves[LAST]")
    write("new/tactics.py", "LAST = -1")
    old, new = strength("parade old/bot.py new/bot.py --games 10")
    assert old != new


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("chess easy easy", "'chess' is not one of"),
        ("parade easy", "Parade takes 2 to 6 entrants, not 1"),
        ("carcassonne" + " easy" * 6, "Carcassonne takes 2 to 5 entrants, not 6"),
        ("parade easy easy --river", "--river is a rule of Carcassonne"),
        ("parade easy easy --inns-and-cathedrals", "--inns-and-cathedrals is a rule of"),
        ("carcassonne --traders-and-builders" + " easy" * 6, "takes 2 to 5 entrants, not 6"),
        ("carcassonne --inns-and-cathedrals" + " easy" * 7, "takes 2 to 6 entrants, not 7"),
        ("parade easy easy --games 0", "--games"),
        ("parade easy easy --jobs 0", "--jobs"),
        ("parade easy expert", "'expert' is not a level (random, easy, medium, hard)"),
        ("parade easy hard:fast", "a think time is a whole number of milliseconds"),
        ("parade easy hard:0", "from 1 up"),
        ("parade easy greedy:50", "takes no think time"),
        ("parade easy absent.py:choose", "There is no file absent.py"),
        ("parade easy absent:choose", "No module named 'absent'"),
        ("parade easy first.py:pick", "has no function 'pick'. It defines choose."),
    ],
)
def test_a_bad_command_line_is_refused_with_its_cause(line: str, cause: str) -> None:
    result = run(line)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def choose(view, moves)", "SyntaxError"),
        ("import sys; sys.exit()", "exited while it was loaded"),
        ("def choose(view): ...", "cannot be called as choose(view, moves)"),
        ("choose = 3", "not a callable"),
        ("async def choose(view, moves): ...", "is async"),
        ("def choose(view, moves): return 1 / 0", 'bot.py", line 1, in choose'),
        ("def choose(view, moves): raise SystemExit", "raised an exception"),
        ("def choose(view, moves): ...", "returned None, which is not a Parade move"),
        ("def choose(view, moves): return type(moves[0])(view.parade[0])", "is not in your hand"),
        ("def choose(view, moves): return type(moves[0])('red 3')", "malformed move"),
    ],
)
def test_a_faulty_bot_is_named_with_its_fault(source: str, cause: str) -> None:
    write("bot.py", source)
    result = run("parade first.py bot.py")
    assert result.exit_code != 0
    assert "Error: bot.py" in result.stderr
    assert cause in result.stderr


def test_a_bot_that_kills_its_process_does_not_hang_the_match() -> None:
    write("bot.py", "import os\ndef choose(view, moves): os._exit(1)")
    assert "A process died" in run("parade first.py bot.py --jobs 2").stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Signals a process group.")
def test_ctrl_c_prints_the_result_so_far() -> None:
    write(
        "bot.py",
        "import itertools\n"
        "calls = itertools.count()\n"
        "def choose(view, moves):\n"
        "    if next(calls) == 2000: print('well under way', flush=True)\n"
        "    return moves[0]\n",
    )
    command = [sys.executable, "-c", "from meeplehall.cli.arena import arena; arena()"]
    line = "parade bot.py first.py --games 1000000 --jobs 2 --json"
    with subprocess.Popen(
        [*command, *line.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            assert process.stderr is not None
            assert "well under way" in process.stderr.readline()
            os.killpg(process.pid, signal.SIGINT)
            printed, complaints = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130
    assert "Traceback" not in complaints
    assert json.loads(printed)["interrupted"]
    assert json.loads(printed)["games"] > 0
