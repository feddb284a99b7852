"""The final scoring of a game."""

from meeplehall.tables.waits import Scoring
from meeplehall_workers.jobs.workplace import WORKPLACE


def score_game(game_id: str) -> None:
    place, scoring = WORKPLACE.get(), Scoring(game_id)
    if match := place.loop.run(place.hall.chores.match_awaiting(scoring)):
        place.loop.run(place.hall.chores.finish(scoring, match.rules.score(match.state)))
