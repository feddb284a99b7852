"""The policy's nets in a weights file: a table for each net, with a row for each term."""

from pathlib import Path

import numpy as np

from meeplehall_workers.bots.carcassonne.evaluation.weights import WEIGHTS_FILE, rounded
from meeplehall_workers.bots.carcassonne.policy.nets import BIAS, OUTPUTS, SHAPE
from meeplehall_workers.bots.carcassonne.policy.terms import NETS
from meeplehall_workers.bots.records import Array
from meeplehall_workers.bots.weights_file import read_tables, rows_in_order, write_json

POLICY_FILE = WEIGHTS_FILE.with_name("policy_weights.json")


def _rows(net: str) -> dict[str, int]:
    terms = {name: row for row, name in enumerate(NETS[net])}
    return terms | {name: row for row, name in enumerate(("(bias)", *OUTPUTS), start=BIAS)}


def read_policy(path: Path = POLICY_FILE) -> Array:
    tables = read_tables(path)
    weights = np.zeros(SHAPE, np.float32)
    for number, net in enumerate(NETS):
        rows = _rows(net)
        weights[number, [*rows.values()]] = rows_in_order(tables[net], [*rows], path)
    return weights


def write_policy(weights: Array, path: Path) -> None:
    tables = {
        net: {name: rounded(weights[number, row]) for name, row in _rows(net).items()}
        for number, net in enumerate(NETS)
    }
    write_json(tables, path)
