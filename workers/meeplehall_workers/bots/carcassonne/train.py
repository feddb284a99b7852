"""Trains the evaluation by self-play, or the policy by imitating it, and writes the weights."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np

from meeplehall_workers.bots.carcassonne.evaluation.nets import SHAPE
from meeplehall_workers.bots.carcassonne.evaluation.weights import (
    read_weights,
    weights_file,
    write_weights,
)
from meeplehall_workers.bots.carcassonne.policy.weights import POLICY_FILE, write_policy
from meeplehall_workers.bots.carcassonne.training.imitation import Imitator, play_lesson
from meeplehall_workers.bots.carcassonne.training.learning import Batch, Learner
from meeplehall_workers.bots.carcassonne.training.selfplay import play_games, random_opening
from meeplehall_workers.bots.records import Array

GAMES_A_ROUND = 16
STEPS_A_ROUND = 10
REPLAY_ROUNDS = 500
FIRST_RATE, FIRST_EXPANSION_RATE = 0.003, 0.0015
GAMES, EXPANSION_GAMES = 44_000, 4_800
ROUNDS_A_REPORT = 100
POLICY_GAMES, POLICY_EPOCHS, FIRST_POLICY_RATE = 800, 14, 0.01
GAMES_PER_EXPANSION_GAME = 8


def train(rounds: int, seed: int, expansions: bool = False) -> Iterator[tuple[Array, float]]:
    """Each round plays new games and learns from recent ones. Yields the weights and the error."""
    rng = np.random.default_rng(seed)
    first = read_weights() if expansions else np.zeros(SHAPE)
    learner = Learner(play_games(first, 4 * GAMES_A_ROUND, rng, expansions), rng, expansions)
    if expansions:
        learner.start_from(first)
    batches: deque[Batch] = deque(maxlen=min(REPLAY_ROUNDS, 1 + rounds // 2))
    for done in range(rounds):
        games = play_games(learner.weights, GAMES_A_ROUND, rng, expansions)
        batches.append(learner.batch_from(games))
        rate = (FIRST_EXPANSION_RATE if expansions else FIRST_RATE) * (1 - done / rounds)
        ages = rng.integers(min(len(batches), 1 + done // 2), size=STEPS_A_ROUND)
        errors = [learner.learn(batches[-1 - age], rate) for age in ages]
        yield learner.weights, float(np.mean(errors))


def train_policy(games: int, seed: int) -> Iterator[tuple[Array, float]]:
    """Plays games, and learns from all in each epoch. Yields the weights and the loss a draw."""
    rng = np.random.default_rng(seed)
    weights = {each: read_weights(weights_file(each), each) for each in (False, True)}
    expansions = [game % GAMES_PER_EXPANSION_GAME == 0 for game in range(games)]
    lessons = [play_lesson(weights[each], random_opening(rng, each), rng) for each in expansions]
    imitator = Imitator(lessons[: 4 * GAMES_A_ROUND], rng)
    for rates in np.linspace(FIRST_POLICY_RATE, 0, POLICY_EPOCHS * games).reshape(-1, games):
        steps = zip(rng.permutation(games), rates, strict=True)
        losses = [imitator.learn(lessons[game], rate) for game, rate in steps]
        yield imitator.weights, float(np.mean(losses))


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option(
    "--games",
    type=click.IntRange(GAMES_A_ROUND),
    show_default=f"{GAMES}; {EXPANSION_GAMES} with --expansions; {POLICY_GAMES} with --policy",
)
@click.option("--seed", type=click.IntRange(0), default=1)
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), show_default="the file in use"
)
@click.option(
    "--expansions",
    is_flag=True,
    help="Train the nets for games with an expansion, starting from those for games without.",
)
@click.option("--policy", is_flag=True, help="Train the policy to imitate the nets in use.")
def main(games: int | None, seed: int, out: Path | None, expansions: bool, policy: bool) -> None:
    if policy and expansions:
        raise click.UsageError("One policy serves all games, so --policy takes no --expansions.")
    if out and not out.parent.is_dir():
        raise click.BadParameter(f"There is no folder {out.parent}.", param_hint="--out")
    if policy:
        _write_policy(games or POLICY_GAMES, seed, out or POLICY_FILE)
        return
    rounds = (games or (EXPANSION_GAMES if expansions else GAMES)) // GAMES_A_ROUND
    out = out or weights_file(expansions)
    for done, (weights, error) in enumerate(train(rounds, seed, expansions), start=1):
        if done % ROUNDS_A_REPORT == 0:
            click.echo(f"{done * GAMES_A_ROUND:,} games; an error of {error:.2f} points")
        if done == rounds:
            write_weights(weights, out, expansions)
    click.echo(f"Wrote {out}")


def _write_policy(games: int, seed: int, out: Path) -> None:
    for epoch, (weights, loss) in enumerate(train_policy(games, seed), start=1):
        click.echo(f"Epoch {epoch}; its first guess loses {loss:.2f} points a draw")
        if epoch == POLICY_EPOCHS:
            write_policy(weights, out)
    click.echo(f"Wrote {out}")


if __name__ == "__main__":
    main()
