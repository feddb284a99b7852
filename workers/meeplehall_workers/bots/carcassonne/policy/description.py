"""The rows of terms that describe the placements of a tile, which are the input of the nets."""

from collections.abc import Callable
from typing import Annotated, cast

import numpy as np

from meeplehall_workers.bots.carcassonne.evaluation.evaluator import MOST_PLACEMENTS
from meeplehall_workers.bots.carcassonne.policy.survey import (
    Chances,
    Survey,
)
from meeplehall_workers.bots.carcassonne.policy.terms import (
    MOVER_TERMS,
    TERMS,
)
from meeplehall_workers.bots.carcassonne.rules.faces import (
    MOST_PIECES,
)
from meeplehall_workers.bots.compiling import kernel
from meeplehall_workers.bots.records import Array, Bits, Count, Index

MOST_ROWS = MOST_PLACEMENTS * (MOST_PIECES + 4)

single = cast(Callable[[float], float], np.float32)
"""A float in single precision, which keeps a kernel's sums and tuples from widening."""
ZERO = single(0)


class PolicyRow:
    terms: Annotated[Array, "f4", TERMS]
    net: Index
    placement: Index
    """As `list_placements` writes it. The rows of one placement lie together."""
    actions: Bits
    """A bit for each that seems to put a figure on the piece legally."""


class Description:
    row_count: Count
    rows: Annotated[list[PolicyRow], PolicyRow, MOST_ROWS]
    # The rest is working space.
    survey: Annotated[Survey, Survey]
    placements: Annotated[Array, "u2", MOST_PLACEMENTS]
    beside: Annotated[Array, "u2", 4]
    """What the grid holds on each side of the tile."""
    chances_beside: Annotated[list[Chances], Chances, 4]
    """Once the tile lies there."""
    cities_met: Annotated[Array, "i8", MOST_PIECES]
    field_points: Annotated[Array, "f4", MOST_PIECES]
    """What the city of each piece is likely to pay a field."""


@kernel
def add_row(description: Description, net: int, placement: int) -> PolicyRow:
    row = description.rows[description.row_count]
    description.row_count += 1
    row.net, row.placement, row.actions = net, placement, 0
    for term in range(MOVER_TERMS):
        row.terms[term] = description.survey.mover_terms[term]
    return row
