"""The final scoring of a game, and its rating."""

from meeplehall.tables.waits import Scoring
from meeplehall_workers.jobs.workplace import WORKPLACE
from meeplehall_workers.rating import rate


def score_game(game_id: str) -> None:
    place = WORKPLACE.get()
    place.loop.run(place.hall.chores.score(Scoring(game_id), rate))
