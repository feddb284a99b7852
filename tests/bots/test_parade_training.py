"""Self-play, the fitting, and the trainer's command."""

from pathlib import Path
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from meeplehall_workers.bots.parade.evaluation import weights
from meeplehall_workers.bots.parade.evaluation.network import POINTS, Layers, Network, evaluate
from meeplehall_workers.bots.parade.evaluation.policy import Workspace, evaluate_moves
from meeplehall_workers.bots.parade.rules.dealing import deal_game, new_rng_state
from meeplehall_workers.bots.parade.rules.moves import move_count, play, result
from meeplehall_workers.bots.parade.rules.table import Table
from meeplehall_workers.bots.parade.train import train
from meeplehall_workers.bots.parade.training.learning import flat, gradient
from meeplehall_workers.bots.parade.training.selfplay import Example, Examples, fill_examples
from meeplehall_workers.bots.records import blank, layout

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def examples() -> Examples:
    room = np.zeros(500, layout(Example))
    network, rng_state = weights.network_for(2), new_rng_state(Random(0))
    return room[: fill_examples(room, np.array([2]), network, blank(Workspace), rng_state, 0.0)]


def error(network: Network, examples: Examples) -> float:
    layers = blank(Layers)
    leads = [evaluate(network, terms, layers) for terms in examples["terms"].view(np.recarray)]
    return float(np.mean(((leads - examples["target"]) / POINTS) ** 2) / 2)


def test_the_gradient_is_that_of_the_kernels_error(examples: Examples) -> None:
    network = weights.read_weights(weights.WEIGHTS_FILE)["duel"]
    slope = gradient(network, examples)
    for layer in network.dtype.names:
        steepness = np.linalg.norm(slope[layer])
        nudge = 0.001 * slope[layer] / steepness
        network[layer] += nudge
        above = error(network, examples)
        network[layer] -= 2 * nudge
        below = error(network, examples)
        network[layer] += nudge
        assert (above - below) / 0.002 == pytest.approx(steepness, rel=0.05), layer


def test_a_short_training_learns_something(tmp_path: Path, examples: Examples) -> None:
    out = tmp_path / "weights.toml"
    run = CliRunner().invoke(train, ["--rounds=4", f"--out={out}"], catch_exceptions=False)
    assert run.exit_code == 0
    networks = weights.read_weights(out)
    assert networks.keys() == weights.SEAT_COUNTS.keys()
    knowing_nothing = np.var(examples["target"] / POINTS) / 2
    assert error(networks["duel"], examples) < 0.8 * knowing_nothing


def test_hards_network_is_trained_from_a_copy_of_mediums(tmp_path: Path) -> None:
    mediums, out = flat(weights.network_for(4)).copy(), tmp_path / "hard.json"
    CliRunner().invoke(train, ["--hard", "--rounds=2", f"--out={out}"], catch_exceptions=False)
    networks = weights.read_weights(out)
    assert networks.keys() == {"crowd"}
    assert 0 < np.abs(flat(networks["crowd"]) - mediums).max() < 0.2
    assert np.array_equal(flat(weights.network_for(4)), mediums)


def test_hards_network_wins_more_than_its_share_against_mediums() -> None:
    seats, games = 4, 6000
    hards, mediums = weights.hard_network_for(seats), weights.network_for(seats)
    table, workspace, wins = blank(Table), blank(Workspace), 0.0
    for game in range(games):
        deal, seat = divmod(game, seats)
        deal_game(table, seats, new_rng_state(Random(deal)))
        while move_count(table):
            play(table, evaluate_moves(table, hards if table.mover == seat else mediums, workspace))
        wins += result(table, seat)[1]
    assert wins / games > 0.26


def test_a_missing_folder_is_refused_before_the_training(tmp_path: Path) -> None:
    run = CliRunner().invoke(train, [f"--out={tmp_path / 'absent' / 'weights.toml'}"])
    assert "There is no folder" in run.stderr
