"""Trains the Parade networks: `python -m meeplehall_workers.bots.parade.train`."""

from collections.abc import Iterable
from pathlib import Path
from random import Random

import click
import numpy as np
from rich.console import Console
from rich.progress import track

from meeplehall_workers.bots.adam import Adam
from meeplehall_workers.bots.parade.evaluation import weights
from meeplehall_workers.bots.parade.evaluation.network import Network
from meeplehall_workers.bots.parade.evaluation.policy import Workspace
from meeplehall_workers.bots.parade.evaluation.utility import WIN
from meeplehall_workers.bots.parade.rules.dealing import new_rng_state
from meeplehall_workers.bots.parade.training.learning import flat, gradient, untrained
from meeplehall_workers.bots.parade.training.selfplay import Example, fill_examples
from meeplehall_workers.bots.records import blank, layout

EXAMPLES_A_ROUND = 16_384
STEPS_A_ROUND = 64
FIRST_RATE = 0.003
"""The rate of learning falls from here to 0 in a straight line."""
HARD_FIRST_RATE = 0.001
"""Lower, as HARD's network begins as MEDIUM's."""


def trained(
    seat_counts: range,
    rates: Iterable[float],
    seed: int,
    start: Network | None = None,
    win: float = 0.0,
) -> Network:
    """One round for each rate: the network plays itself, then learns from those games once.

    It begins as a copy of `start`, or else at random, and counts a win as `win` points of lead.
    """
    rng, rng_state = np.random.default_rng(seed), new_rng_state(Random(seed))
    network = untrained(rng)
    if start is not None:
        flat(network)[:] = flat(start)
    optimizer = Adam(flat(network))
    examples, workspace = np.zeros(EXAMPLES_A_ROUND, layout(Example)), blank(Workspace)
    for rate in rates:
        filled = fill_examples(examples, np.array(seat_counts), network, workspace, rng_state, win)
        for batch in np.array_split(rng.permutation(filled), STEPS_A_ROUND):
            optimizer.step(flat(gradient(network, examples.take(batch))), rate)
    return network


def _falling_rates(name: str, first: float, rounds: int) -> Iterable[float]:
    """A rate for each round, with a progress bar of that name."""
    rates: list[float] = np.linspace(first, 0, rounds, endpoint=False).tolist()
    return track(rates, name, console=Console(stderr=True))


@click.command()
@click.option(
    "--rounds",
    type=click.IntRange(min=1),
    default=2400,
    show_default=True,
    help=f"For each network. A round is about {EXAMPLES_A_ROUND:,} moves.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Where to write the weights: as JSON to a .json file, and else as TOML.  "
    "[default: over those that the bots use]",
)
@click.option(
    "--hard",
    is_flag=True,
    help="Train HARD's own network for three to six players: from MEDIUM's, and to win.",
)
def train(rounds: int, seed: int, out: Path | None, hard: bool) -> None:
    """Train the Parade bots' evaluation by self-play."""
    out = out or (weights.HARD_WEIGHTS_FILE if hard else weights.WEIGHTS_FILE)
    if not out.parent.is_dir():
        raise click.BadParameter(f"There is no folder {out.parent}.", param_hint="--out")
    if hard:
        seat_counts = weights.SEAT_COUNTS["crowd"]
        rates = _falling_rates("crowd", HARD_FIRST_RATE, rounds)
        start = weights.network_for(seat_counts[0])
        networks = {"crowd": trained(seat_counts, rates, seed, start, WIN)}
    else:
        networks = {
            name: trained(seat_counts, _falling_rates(name, FIRST_RATE, rounds), seed)
            for name, seat_counts in weights.SEAT_COUNTS.items()
        }
    options = f"--rounds {rounds} --seed {seed}" + (" --hard" if hard else "")
    command = f"python -m meeplehall_workers.bots.parade.train {options}"
    weights.write_weights(networks, out, f"Written by `{command}`.")
    click.echo(f"Wrote {out}")


if __name__ == "__main__":
    train()
