"""Looking one move ahead with the network. This is MEDIUM, and each move of HARD's playouts."""

from typing import Annotated

from meeplehall_workers.bots.compiling import kernel
from meeplehall_workers.bots.parade.evaluation.extraction import extract_terms
from meeplehall_workers.bots.parade.evaluation.forecast import Forecast
from meeplehall_workers.bots.parade.evaluation.network import Layers, Network, evaluate
from meeplehall_workers.bots.parade.evaluation.terms import Terms
from meeplehall_workers.bots.parade.rules.moves import MOST_MOVES, move_count, play_visible_part
from meeplehall_workers.bots.parade.rules.table import Table
from meeplehall_workers.bots.records import Array


class Workspace:
    """All the scratch space of the kernels, which allocate nothing."""

    sample: Annotated[Table, Table]
    """One sample of the hidden cards."""
    playout: Annotated[Table, Table]
    trial: Annotated[Table, Table]
    """The position after a move that is being evaluated."""
    forecast: Annotated[Forecast, Forecast]
    layers: Annotated[Layers, Layers]
    terms: Annotated[list[Terms], Terms, MOST_MOVES]
    """By move, as are the `leads`."""
    leads: Annotated[Array, "f8", MOST_MOVES]


@kernel
def evaluate_moves(table: Table, network: Network, workspace: Workspace) -> int:
    """Fills `workspace.terms` and `workspace.leads` for the mover's moves, and returns the best."""
    best = 0
    for move in range(move_count(table)):
        workspace.trial = table
        play_visible_part(workspace.trial, move)
        extract_terms(workspace.trial, table.mover, workspace.forecast, workspace.terms[move])
        workspace.leads[move] = evaluate(network, workspace.terms[move], workspace.layers)
        if workspace.leads[move] > workspace.leads[best]:
            best = move
    return best
