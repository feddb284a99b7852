"""Games that the evaluation plays against itself, recorded for the trainer."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from meeplehall.games.carcassonne import Position, Variant
from meeplehall_workers.bots.carcassonne.evaluation.buffer import MOST_ROWS, Row
from meeplehall_workers.bots.carcassonne.evaluation.evaluator import (
    Evaluator,
    best_turn,
    evaluate_turns,
    new_evaluator,
    play,
)
from meeplehall_workers.bots.carcassonne.evaluation.extraction import extract_terms
from meeplehall_workers.bots.carcassonne.rules.game import MOST_SEATS, MOST_TILES, Game
from meeplehall_workers.bots.carcassonne.rules.loading import load, opening
from meeplehall_workers.bots.carcassonne.rules.pile import shuffled, unseen_tiles
from meeplehall_workers.bots.carcassonne.rules.scoring import final_scores
from meeplehall_workers.bots.carcassonne.rules.tile_sets import draw
from meeplehall_workers.bots.compiling import kernel
from meeplehall_workers.bots.records import Array, Count, blank

SEATS = (2, 2, 2, 2, 2, 2, 3, 4, 4, 5)
EXPANSIONS = ((True, True), (True, True), (True, True), (True, False), (False, True))
"""Inns and Cathedrals, and Traders and Builders."""
SHARE_WITH_FARMERS = 0.75
EXPLORATION_RATE = 0.12
"""The turns that are chosen through noise, so that the nets also learn what poor ones lead to."""
EXPLORATION_NOISE = 2.0


class Trajectory:
    """One game, by the number of tiles drawn. The final scores fill the rest of `points`."""

    points: Annotated[Array, "f4", MOST_TILES, MOST_SEATS]
    """After that draw's turn, before the nets add to them."""
    forgone: Annotated[Array, "f4", MOST_TILES, MOST_SEATS]
    """What the mover gave up in that turn by exploring."""
    row_count: Count
    rows: Annotated[list[Row], Row, MOST_TILES * MOST_ROWS]
    draw_of_row: Annotated[Array, "i8", MOST_TILES * MOST_ROWS]


@dataclass(frozen=True)
class Games:
    """The trajectories of several games, side by side."""

    is_seated: Array
    """[game, 1, seat]"""
    points: Array
    """[game, draw, seat]"""
    forgone: Array
    rows: Array
    cell_of_row: Array
    """The element of `points`, flattened, that each row adds to."""


def play_games(
    weights: Array, count: int, rng: np.random.Generator, has_expansions: bool = False
) -> Games:
    evaluator = new_evaluator(weights)
    openings = [random_opening(rng, has_expansions) for _ in range(count)]
    seats = np.array([len(position.scores) for position in openings])
    trajectories = [_play_game(evaluator, position, rng) for position in openings]
    rows = [np.asarray(trajectory.rows[: trajectory.row_count]) for trajectory in trajectories]
    cells = [
        (game * MOST_TILES + trajectory.draw_of_row[: trajectory.row_count]) * MOST_SEATS
        + rows[game]["seat"]
        for game, trajectory in enumerate(trajectories)
    ]
    return Games(
        is_seated=np.arange(MOST_SEATS) < seats[:, None, None],
        points=np.array([trajectory.points for trajectory in trajectories]),
        forgone=np.array([trajectory.forgone for trajectory in trajectories]),
        rows=np.concatenate(rows),
        cell_of_row=np.concatenate(cells),
    )


def random_opening(rng: np.random.Generator, has_expansions: bool) -> Position:
    farmers, river, abbots = (rng.random(3) < (SHARE_WITH_FARMERS, 0.3, 0.4)).tolist()
    inns, traders = EXPANSIONS[rng.integers(len(EXPANSIONS))] if has_expansions else (False, False)
    seats = int(rng.choice((*SEATS, MOST_SEATS) if inns else SEATS))
    return opening(Variant(farmers, river, abbots, inns, traders), seats)


def _play_game(evaluator: Evaluator, position: Position, rng: np.random.Generator) -> Trajectory:
    explores = rng.random(MOST_TILES) < EXPLORATION_RATE
    noise = rng.gumbel(scale=EXPLORATION_NOISE, size=997)
    trajectory = blank(Trajectory)
    _play_out(
        evaluator,
        load(position),
        shuffled(unseen_tiles(position), rng),
        explores,
        noise,
        trajectory,
    )
    return trajectory


@kernel
def _play_out(
    evaluator: Evaluator,
    game: Game,
    pile: Array,
    explores: Array,
    noise: Array,
    trajectory: Trajectory,
) -> None:
    """Plays the tiles of `pile` in order, and fills the trajectory."""
    for drawn in range(MOST_TILES):
        if game.tiles_left:
            evaluate_turns(evaluator, game, draw(game, pile[drawn]))
            if evaluator.turn_count:
                best = chosen = best_turn(evaluator)
                if explores[drawn]:
                    chosen = evaluator.turns[_noisy_best(evaluator, noise, 101 * drawn)]
                trajectory.forgone[drawn, game.mover] = best.lead - chosen.lead
                play(game, chosen.site, chosen.face, chosen.action)
        if game.tiles_left:
            extract_terms(game, evaluator.buffer)
            for index in range(evaluator.buffer.row_count):
                trajectory.rows[trajectory.row_count] = evaluator.buffer.rows[index]
                trajectory.draw_of_row[trajectory.row_count] = drawn
                trajectory.row_count += 1
        else:
            final_scores(game, evaluator.buffer.points)
        for seat in range(game.seats):
            trajectory.points[drawn, seat] = evaluator.buffer.points[seat]


@kernel
def _noisy_best(evaluator: Evaluator, noise: Array, start: int) -> int:
    """The best of `turns` when each is given some of the noise."""
    chosen, most = 0, -1e9
    for index in range(evaluator.turn_count):
        lead = evaluator.turns[index].lead + noise[(start + index) % len(noise)]
        if lead > most:
            chosen, most = index, lead
    return chosen
