"""Playing on from a turn, with every seat taking the best of the turns that the policy suggests."""

from functools import cache
from typing import Annotated

import numpy as np

from meeplehall_workers.bots.carcassonne.evaluation.evaluator import Evaluator, evaluate, play
from meeplehall_workers.bots.carcassonne.policy.nets import Policy
from meeplehall_workers.bots.carcassonne.policy.playing import play_tile
from meeplehall_workers.bots.carcassonne.policy.weights import read_policy
from meeplehall_workers.bots.carcassonne.rules.game import Game, copy_game
from meeplehall_workers.bots.carcassonne.rules.tile_sets import draw
from meeplehall_workers.bots.compiling import kernel
from meeplehall_workers.bots.records import Array, layout

_policy_weights = cache(read_policy)


class _Workspace:
    evaluator: Annotated[Evaluator, Evaluator]
    policy: Annotated[Policy, Policy]
    root: Annotated[Game, Game]
    rollout: Annotated[Game, Game]


class Rollouts:
    """From one game."""

    def __init__(self, game: Game, weights: Array) -> None:
        # An array of one record, which Numba takes in far sooner than the record itself.
        self._workspaces = np.zeros(1, layout(_Workspace))
        self._workspaces["evaluator"]["weights"] = weights
        self._workspaces["policy"]["weights"] = _policy_weights()
        self._workspaces["root"] = game

    def lead_after(self, turn: tuple[int, int, int], draws: Array) -> float:
        """The mover's lead if it plays this site, face and action, and these tiles come next."""
        return _roll_out(self._workspaces, *turn, draws)


@kernel
def _roll_out(workspaces: Array, site: int, face: int, action: int, draws: Array) -> float:
    workspace: _Workspace = workspaces[0]
    evaluator, rollout = workspace.evaluator, workspace.rollout
    copy_game(rollout, workspace.root)
    play(rollout, site, face, action)
    for tile in draws[: rollout.tiles_left]:
        play_tile(evaluator, workspace.policy, rollout, draw(rollout, tile))
    return evaluate(evaluator, rollout, workspace.root.mover)
