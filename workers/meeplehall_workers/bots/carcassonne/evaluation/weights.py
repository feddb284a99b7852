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


def weights_file(has_expansions: bool) -> Path:
    return EXPANSION_WEIGHTS_FILE if has_expansions else WEIGHTS_FILE


def _rows(net: str, has_expansions: bool) -> dict[str, int]:
    terms = {name: row for row, name in enumerate(term_names(net, has_expansions))}
    return terms | {"(bias)": BIAS, "(flat answer)": FLAT, "(scaled answer)": SCALED}


def read_weights(path: Path = WEIGHTS_FILE, has_expansions: bool = False) -> Array:
    """Terms that the file's nets do not read get weights of 0."""
    tables = read_tables(path)
    weights = np.zeros(SHAPE, np.float32)
    for number, net in enumerate(NETS):
        rows = _rows(net, has_expansions)
        weights[number, [*rows.values()]] = rows_in_order(tables[net], [*rows], path)
    return weights


def write_weights(weights: Array, path: Path, has_expansions: bool = False) -> None:
    tables = {
        net: {
            name: rounded(weights[number, row]) for name, row in _rows(net, has_expansions).items()
        }
        for number, net in enumerate(NETS)
    }
    write_json(tables, path)


def rounded(row: Array) -> list[float]:
    return [float(f"{weight:.4g}") for weight in row]
