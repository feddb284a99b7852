"""The nets in a weights file: a table for each net, with a row for each term.

Games with an expansion have a file of their own, whose nets read more terms.
"""

from pathlib import Path

import numpy as np

from meeplehall_workers.bots.carcassonne.evaluation.nets import BIAS, FLAT, SCALED, SHAPE
from meeplehall_workers.bots.carcassonne.evaluation.terms import NETS, term_names
from meeplehall_workers.bots.records import Array
from meeplehall_workers.bots.weights_file import read_tables, rows_in_order, write_json

WEIGHTS_FILE = Path(__file__).parents[1] / "weights.json"
EXPANSION_WEIGHTS_FILE = WEIGHTS_FILE.with_name("expansion_weights.json")

Rows = dict[str, dict[str, int]]
"""For each net in order, the number of each named row."""


def weights_file(has_expansions: bool) -> Path:
    return EXPANSION_WEIGHTS_FILE if has_expansions else WEIGHTS_FILE


def _rows(has_expansions: bool) -> Rows:
    others = {"(bias)": BIAS, "(flat answer)": FLAT, "(scaled answer)": SCALED}
    return {
        net: {name: row for row, name in enumerate(term_names(net, has_expansions))} | others
        for net in NETS
    }


def read_weights(path: Path = WEIGHTS_FILE, has_expansions: bool = False) -> Array:
    return read_nets(path, SHAPE, _rows(has_expansions))


def write_weights(weights: Array, path: Path, has_expansions: bool = False) -> None:
    write_nets(weights, path, _rows(has_expansions))


def read_nets(path: Path, shape: tuple[int, ...], rows_by_net: Rows) -> Array:
    """Terms that the file's nets do not read get weights of 0."""
    tables = read_tables(path)
    weights = np.zeros(shape, np.float32)
    for number, (net, rows) in enumerate(rows_by_net.items()):
        weights[number, [*rows.values()]] = rows_in_order(tables[net], [*rows], path)
    return weights


def write_nets(weights: Array, path: Path, rows_by_net: Rows) -> None:
    tables = {
        net: {name: _rounded(weights[number, row]) for name, row in rows.items()}
        for number, (net, rows) in enumerate(rows_by_net.items())
    }
    write_json(tables, path)


def _rounded(row: Array) -> list[float]:
    return [float(f"{weight:.4g}") for weight in row]
