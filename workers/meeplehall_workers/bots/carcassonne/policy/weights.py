"""The policy's nets in a weights file: a table for each net, with a row for each term."""

from pathlib import Path

from meeplehall_workers.bots.carcassonne.evaluation.weights import (
    WEIGHTS_FILE,
    read_nets,
    write_nets,
)
from meeplehall_workers.bots.carcassonne.policy.nets import BIAS, OUTPUTS, SHAPE
from meeplehall_workers.bots.carcassonne.policy.terms import NETS
from meeplehall_workers.bots.records import Array

POLICY_FILE = WEIGHTS_FILE.with_name("policy_weights.json")

_OTHER_ROWS = {name: row for row, name in enumerate(("(bias)", *OUTPUTS), start=BIAS)}
_ROWS = {
    net: {name: row for row, name in enumerate(terms)} | _OTHER_ROWS for net, terms in NETS.items()
}


def read_policy(path: Path = POLICY_FILE) -> Array:
    return read_nets(path, SHAPE, _ROWS)


def write_policy(weights: Array, path: Path) -> None:
    write_nets(weights, path, _ROWS)
