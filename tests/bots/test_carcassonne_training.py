"""The trainer, and the files that it writes."""

import re

import numpy as np
import pytest
from click.testing import CliRunner

from meeplehall_workers.bots.carcassonne import train
from meeplehall_workers.bots.carcassonne.evaluation.nets import FLAT
from meeplehall_workers.bots.carcassonne.evaluation.weights import (
    read_weights,
)
from meeplehall_workers.bots.carcassonne.policy.nets import TILE
from meeplehall_workers.bots.carcassonne.policy.weights import read_policy
from meeplehall_workers.bots.carcassonne.training.learning import Learner
from meeplehall_workers.bots.carcassonne.training.selfplay import play_games

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("flags", [[], ["--expansions"]])
def test_the_command_writes_weights_that_the_bots_can_read(tmp_path, flags):
    out = tmp_path / "weights.json"
    result = CliRunner().invoke(train.main, ["--games", "16", "--out", str(out), *flags])
    assert result.exit_code == 0, result.output
    weights = read_weights(out, has_expansions=bool(flags))
    assert np.isfinite(weights).all()
    assert weights[:, FLAT].any(axis=1).all()


def test_a_learner_can_start_from_given_weights():
    rng, weights = np.random.default_rng(0), read_weights()
    learner = Learner(play_games(weights, 4, rng, has_expansions=True), rng, has_expansions=True)
    learner.start_from(weights)
    assert np.allclose(learner.weights, weights, atol=1e-4)


def test_learning_lowers_the_error():
    rng = np.random.default_rng(0)
    games = play_games(read_weights(), 8, rng)
    learner = Learner(games, rng)
    batch = learner.batch_from(games)
    errors = [learner.learn(batch, rate=0.003) for _ in range(100)]
    assert errors[-1] < 0.95 * errors[0]


def test_the_command_writes_a_policy_that_has_learned(tmp_path):
    out = tmp_path / "policy.json"
    result = CliRunner().invoke(train.main, ["--policy", "--games", "16", "--out", str(out)])
    assert result.exit_code == 0, result.output
    first, *_, last = map(float, re.findall(r"loses (\S+) points", result.output))
    assert last < first / 2
    assert read_policy(out)[:, TILE].any(axis=1).all()


@pytest.mark.parametrize("options", [[], ["--policy"]], ids=["evaluation", "policy"])
def test_a_missing_folder_is_refused_before_the_training(tmp_path, options):
    out = tmp_path / "absent" / "weights.json"
    result = CliRunner().invoke(train.main, [*options, "--games", "16", "--out", str(out)])
    assert "There is no folder" in result.stderr


def test_there_is_no_policy_for_the_expansions_alone():
    result = CliRunner().invoke(train.main, ["--policy", "--expansions"])
    assert result.exit_code == 2
    assert "One policy serves all games" in result.output
