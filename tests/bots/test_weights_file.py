"""Both bots' weights, in the files that the trainers write."""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest

import meeplehall_workers
from meeplehall_workers.bots.carcassonne.evaluation import weights as carcassonne
from meeplehall_workers.bots.carcassonne.policy.weights import (
    POLICY_FILE,
    read_policy,
    write_policy,
)
from meeplehall_workers.bots.parade.evaluation import weights as parade
from meeplehall_workers.bots.parade.training.learning import flat, untrained

NETWORKS = parade.read_weights(parade.WEIGHTS_FILE)


def test_the_shipped_files_are_as_the_trainers_write_them(tmp_path):
    copy = tmp_path / "weights.json"
    carcassonne.write_weights(carcassonne.read_weights(), copy)
    assert copy.read_text() == carcassonne.WEIGHTS_FILE.read_text()
    expanded = carcassonne.read_weights(carcassonne.EXPANSION_WEIGHTS_FILE, has_expansions=True)
    carcassonne.write_weights(expanded, copy, has_expansions=True)
    assert copy.read_text() == carcassonne.EXPANSION_WEIGHTS_FILE.read_text()
    write_policy(read_policy(), copy)
    assert copy.read_text() == POLICY_FILE.read_text()
    parade.write_weights(NETWORKS, copy, "A copy.")
    assert copy.read_text() == parade.WEIGHTS_FILE.read_text()
    parade.write_weights(parade.read_weights(parade.HARD_WEIGHTS_FILE), copy, "A copy.")
    assert copy.read_text() == parade.HARD_WEIGHTS_FILE.read_text()


@pytest.mark.parametrize(
    ("name", "parse"), [("a.json", json.loads), ("a.toml", tomllib.loads), ("a", tomllib.loads)]
)
def test_parade_weights_are_toml_unless_the_name_says_json(tmp_path, name, parse):
    parade.write_weights(NETWORKS, tmp_path / name, "A copy.")
    assert parse((tmp_path / name).read_text()) == json.loads(parade.WEIGHTS_FILE.read_text())


@pytest.mark.parametrize("name", ["a.json", "a.toml"])
def test_weights_come_back_from_a_file_of_any_name(tmp_path, name):
    parade.write_weights(NETWORKS, tmp_path / name, "A copy.")
    copy = parade.read_weights((tmp_path / name).rename(tmp_path / "renamed"))
    assert np.array_equal(flat(copy["duel"]), flat(NETWORKS["duel"]))


@pytest.mark.parametrize(("game", "term"), [(parade, "parade_length"), (carcassonne, "lateness")])
def test_weights_for_other_terms_are_refused(tmp_path, game, term):
    stale = tmp_path / "stale.json"
    stale.write_text(game.WEIGHTS_FILE.read_text().replace(term, "another_term"))
    with pytest.raises(ValueError, match="another_term"):
        game.read_weights(stale)


def test_a_weights_toml_in_the_parade_folder_is_played_with(tmp_path):
    package = tmp_path / "meeplehall_workers"
    shutil.copytree(Path(meeplehall_workers.__file__).parent, package)
    mine = untrained(np.random.default_rng(0))
    mine.table_out[0] = 7
    parade.write_weights({"duel": mine}, package / "bots/parade/weights.toml", "Mine.")
    script = f"from {parade.__name__} import network_for; print(network_for(2).table_out[0])"
    assert float(subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)) == 7
