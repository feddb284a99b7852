"""The programs in examples/, run as their readers run them."""

import subprocess
import sys

import pytest

from tests.support.operations import ROOT
from tests.support.people import Person
from tests.support.playing import SHORT_PILE, once, open_table
from tests.support.service import Process, clean_environment
from tests.support.waiting import PATIENCE


def example(name):
    return [sys.executable, ROOT / "examples" / f"{name}.py"]


@pytest.mark.slow
def test_the_example_bots_accept_challenges_and_play_many_games_at_once(service, tmp_path):
    owner = service.guest()
    short = {"tiles": SHORT_PILE * 2, "farmers": True}
    for kind, rules in (("Parade", {}), ("Carcassonne", short)):
        bot = Person.of(service, owner.ok("CreateBot", name=kind))
        settings = {"MEEPLEHALL_URL": service.url, "MEEPLEHALL_TOKEN": bot.token}
        rival = Person.of(service, owner.ok("CreateBot", name="Rival"))
        games = [open_table(rival, kind, rules) for _ in range(3)]
        rival.do("Challenge", gameId=games[0]["id"], playerId=bot.id)
        command = example(f"{kind.lower()}_bot")
        with (
            Process(tmp_path, *command, **settings) as process,
            Process(tmp_path, *command, **settings | {"MEEPLEHALL_TOKEN": rival.token}),
        ):
            process.says(f"Challenge it by its id, {bot.id}")
            for game in games[1:]:
                rival.do("Challenge", gameId=game["id"], playerId=bot.id)
            for game in games:
                assert once(rival, game, status="FINISHED")["seats"][1]["player"] == bot.player
            assert process.stop() == 0
        assert "Traceback" not in process.log


@pytest.mark.slow
def test_the_ladder_bot_finds_a_rated_game_with_nobody_else_there(service, tmp_path):
    bot = Person.of(service, service.guest().ok("CreateBot", name="Robo"))
    settings = {"MEEPLEHALL_URL": service.url, "MEEPLEHALL_TOKEN": bot.token}
    with Process(tmp_path, *example("ladder_bot"), **settings) as process:
        process.says(r"is over: 'Robo' \d+, 'Easy bot' \d+")
        assert process.stop() == 0


def run_example(name, service, typed=""):
    return subprocess.run(
        example(name),
        env=clean_environment(MEEPLEHALL_URL=service.url),
        input=typed,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


def test_a_bot_without_a_token_says_how_to_get_one(idle):
    result = run_example("parade_bot", idle)
    assert result.returncode == 1
    assert result.stderr.startswith("Error: The bot has no valid token. Get one from createBot")


def test_a_newcomer_plays_a_bot_in_the_terminal(service):
    result = run_example("play_a_bot", service, "x\n9\n" + "1\n" * 40)
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines()[-1].startswith("You score ")
