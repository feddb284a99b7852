"""What a seat sees of a `World`, as the numbers that docs/bots/environments.md lists."""

import numpy as np

from meeplehall_workers.bots.carcassonne.rules.faces import EDGE_CODES, GOODS, KIND_NAMES, NONE
from meeplehall_workers.bots.carcassonne.rules.game import MOST_SITES, MOST_TILES
from meeplehall_workers.bots.carcassonne.rules.stepping import ACTION, FACE, SEAT, TILE, World, X, Y
from meeplehall_workers.bots.carcassonne.rules.tile_sets import KIND_OF
from meeplehall_workers.bots.compiling import kernel
from meeplehall_workers.bots.records import Array

_KINDS = len(KIND_NAMES)


@kernel
def observe(worlds: Array, viewer: int) -> tuple[Array, Array, Array, Array, Array]:
    """The tiles, sites, seats, unseen kinds and turn. It never reads the `pile`."""
    world: World = worlds[0]
    game, notes = world.game, world.notes
    x, y = notes.tiles[0, X], notes.tiles[0, Y]

    tiles = np.zeros((MOST_TILES, 6), np.int16)
    for tile in range(game.tile_count):
        row, face = tiles[tile], notes.tiles[tile, FACE]
        row[0], row[1] = notes.tiles[tile, X] - x, notes.tiles[tile, Y] - y
        row[2], row[3] = face // 4 + 1, face % 4
    for number in range(notes.figure_count):
        figure = notes.figures[number]
        tiles[figure[TILE], 4] = (figure[SEAT] - viewer) % game.seats + 1
        tiles[figure[TILE], 5] = figure[ACTION]

    sites = np.zeros((MOST_SITES, 6), np.int16)
    for site in range(game.site_count):
        row, pattern = sites[site], np.int64(game.site_pattern[site])
        if pattern:
            row[0], row[1] = notes.sites[site, X] - x, notes.sites[site, Y] - y
            for side in range(4):
                row[2 + side] = pattern % EDGE_CODES
                pattern //= EDGE_CODES

    seats = np.zeros((np.int64(game.seats), 6 + GOODS), np.int16)
    for seat in range(game.seats):
        row = seats[(seat - viewer) % game.seats]
        row[0], row[1] = game.scores[seat], game.meeples[seat]
        row[2] = game.has_abbots and game.abbot_on[seat] == NONE
        row[3] = game.big_meeples >> seat & 1
        row[4], row[5] = game.builders >> seat & 1, game.pigs >> seat & 1
        for kind in range(GOODS):
            row[6 + kind] = game.goods[seat * GOODS + kind]

    unseen = np.zeros((_KINDS,), np.int16)
    for tile in range(MOST_TILES):
        unseen[KIND_OF[tile]] += game.unseen[tile >> 6] >> (tile & 63) & 1

    turn = np.zeros((4,), np.int16)
    turn[0], turn[1] = (game.mover - viewer) % game.seats, notes.drawn + 1
    turn[2], turn[3] = game.tiles_left, game.is_second_turn
    return tiles, sites, seats, unseen, turn
