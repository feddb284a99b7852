"""The networks in a weights file: a table for each of their layers, with a row for each input."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from meeplehall_workers.bots.parade.evaluation.network import UNITS, Network
from meeplehall_workers.bots.parade.evaluation.terms import ColorTerm, TableTerm
from meeplehall_workers.bots.parade.rules.table import MOST_SEATS
from meeplehall_workers.bots.records import Array, blank
from meeplehall_workers.bots.weights_file import (
    Tables,
    read_tables,
    rows_in_order,
    write_json,
    write_toml,
)

_SHIPPED = Path(__file__).parents[1] / "weights.json"
_USERS_TOML = _SHIPPED.with_suffix(".toml")
WEIGHTS_FILE = _USERS_TOML if _USERS_TOML.exists() else _SHIPPED
"""Users install their own networks by copying a `weights.toml` here, so that comes first."""
HARD_WEIGHTS_FILE = _SHIPPED.with_name("hard_weights.json")

SEAT_COUNTS = {"duel": range(2, 3), "crowd": range(3, MOST_SEATS + 1)}
"""What each network plays. Two players have their own, as they have their own majority rule."""

_COLOR_TERMS = [term.name.lower() for term in ColorTerm]
_TABLE_TERMS = [term.name.lower() for term in TableTerm]
_UNITS = [f"unit_{unit}" for unit in range(UNITS)]
_ROWS = {
    "color_in": _COLOR_TERMS,
    "table_in": _TABLE_TERMS,
    "pooled_mix": _UNITS,
    "table_mix": _TABLE_TERMS,
    "pooled_out": _UNITS,
    "mixed_out": _UNITS,
    "table_out": _TABLE_TERMS,
}


def network_for(seats: int) -> Network:
    return _packaged(WEIGHTS_FILE)[_name_for(seats)]


def hard_network_for(seats: int) -> Network:
    """The network that plays HARD's own seat: one trained to win, or else MEDIUM's."""
    return _packaged(HARD_WEIGHTS_FILE).get(_name_for(seats), network_for(seats))


def _name_for(seats: int) -> str:
    [name] = (name for name, counts in SEAT_COUNTS.items() if seats in counts)
    return name


@cache
def _packaged(path: Path) -> dict[str, Network]:
    return read_weights(path)


def read_weights(path: Path) -> dict[str, Network]:
    networks = {}
    for name, layers in read_tables(path).items():
        networks[name] = network = blank(Network)
        for layer, rows in _ROWS.items():
            setattr(network, layer, rows_in_order(layers[layer], rows, path))
    return networks


def write_weights(networks: Mapping[str, Network], path: Path, comment: str) -> None:
    """JSON to a `.json` file. Any other gets TOML, as users' scripts expect, with the comment."""
    tables = {name: _layers(network) for name, network in networks.items()}
    if path.suffix == ".json":
        write_json(tables, path)
    else:
        write_toml(tables, path, comment)


def _layers(network: Network) -> Tables:
    return {
        layer: dict(zip(rows, _rounded(getattr(network, layer)), strict=True))
        for layer, rows in _ROWS.items()
    }


def _rounded(layer: Array) -> list[Any]:
    rows: list[Any] = np.round(layer.astype(float), 3).tolist()
    return rows
