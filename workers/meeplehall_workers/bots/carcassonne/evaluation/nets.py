"""The small nets that turn a row of terms into points.

A net has one hidden layer of rectified units. Its weights are rows of one number a unit: a row
for each term, the bias, and two rows for the output, one flat and one times the input's scale.
"""

import numpy as np

from meeplehall_workers.bots.carcassonne.evaluation.terms import NETS, TERMS
from meeplehall_workers.bots.compiling import inlined
from meeplehall_workers.bots.records import Array

UNITS = 32
BIAS, FLAT, SCALED = range(TERMS, TERMS + 3)
SHAPE = (len(NETS), SCALED + 1, UNITS)
"""[net, row, unit]"""

_HALF = TERMS // 2
_ZERO = np.float32(0)


@inlined
def net_output(net: Array, terms: Array, scale: float) -> float:
    """`maximum(terms @ net[:BIAS] + net[BIAS], 0) @ (net[FLAT] + scale * net[SCALED])`.

    The loop over the units is the outer one, so that it is vectorised and needs no scratch space.
    For that the inner ones must be unrolled, which LLVM does not do to a loop over all the terms.
    """
    output = _ZERO
    for unit in range(UNITS):
        total = net[BIAS, unit]
        for term in range(_HALF):
            total += terms[term] * net[term, unit]
        for term in range(_HALF, TERMS):
            total += terms[term] * net[term, unit]
        output += max(total, _ZERO) * (net[FLAT, unit] + scale * net[SCALED, unit])
    return float(output)
