"""The bots of each game."""

from typing import Any

from meeplehall.games import carcassonne, parade
from meeplehall.games.catalog import View
from meeplehall_workers.bots.carcassonne import BOTS as CARCASSONNE_BOTS
from meeplehall_workers.bots.parade import BOTS as PARADE_BOTS
from meeplehall_workers.bots.protocol import Bots

BOTS: dict[type, Bots[Any, Any]] = {
    parade.View: PARADE_BOTS,
    carcassonne.Position: CARCASSONNE_BOTS,
}


def bots_for(view: View) -> Bots[Any, Any]:
    return BOTS[type(view)]
