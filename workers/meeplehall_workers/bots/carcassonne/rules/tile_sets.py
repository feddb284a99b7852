"""Which of the unseen tiles would fill a site, close a feature there, or join two.

A set of tiles is two words, with a bit for each tile of `BOX`, so that counting the unseen
tiles that would do something is a mask and a bit count.
"""

import numpy as np

from meeplehall_workers.bots.carcassonne.rules.bits import count_bits, lowest_bit
from meeplehall_workers.bots.carcassonne.rules.faces import (
    CITY,
    CLOISTER,
    FITS,
    GOODS,
    KIND_NAMES,
    NONE,
    PIECE_AT,
    PIECES,
    ROAD,
    SPOTS,
    SPOTS_TOUCHED,
)
from meeplehall_workers.bots.carcassonne.rules.game import BOX, Game
from meeplehall_workers.bots.carcassonne.rules.sets import (
    MOST_MEMBERS,
    BitSet,
    common,
    read,
    size,
)
from meeplehall_workers.bots.compiling import kernel
from meeplehall_workers.bots.records import Array

KIND_OF = np.array([KIND_NAMES.index(kind) for kind in BOX], np.uint8)


def tile_set(is_member: Array) -> Array:
    """Packs the last axis, which runs over `BOX`, into two words."""
    padded = np.zeros((*is_member.shape[:-1], MOST_MEMBERS), bool)
    padded[..., : len(BOX)] = is_member
    return np.packbits(padded, axis=-1, bitorder="little").view("<i8")


def _by_turns(holds: Array) -> Array:
    """From [face, ...], whether something holds, to [..., quarter turns], the tiles for which."""
    by_tile = holds.reshape(len(KIND_NAMES), 4, *holds.shape[1:])[KIND_OF]
    return tile_set(np.moveaxis(by_tile, (0, 1), (-1, -2)))


def _in_any_turn(holds: Array) -> Array:
    tiles: Array = np.bitwise_or.reduce(_by_turns(holds), axis=-2)
    return tiles


def _closes(sort: int) -> Array:
    """[face, pattern]: whether it fits, and carries none of that sort on to an open side."""
    spots = np.where(PIECES["sort"] == sort, PIECES["spots"], 0)[:, :, None]
    closes: Array = FITS & ~((spots & SPOTS_TOUCHED > 0) & (spots & ~SPOTS_TOUCHED > 0)).any(axis=1)
    return closes


_FITTING_TURNED = _by_turns(FITS)
_FITTING = _in_any_turn(FITS)
_CLOSING = np.array([_in_any_turn(_closes(CITY)), _in_any_turn(_closes(ROAD))])
_JOINING = _by_turns((PIECE_AT[:, :, None] == PIECE_AT[:, None]) & (PIECE_AT != NONE)[:, None])


def _with_piece(holds: Array) -> Array:
    """From [face, piece], whether something holds, to the tiles with such a piece."""
    return _in_any_turn(holds.sum(axis=1) > 0)


GARDENS = tuple(_with_piece(PIECES["is_garden"] == 1))
MONASTERIES = tuple(_with_piece((PIECES["sort"] == CLOISTER) & (PIECES["is_garden"] == 0)))
INNS = tuple(_with_piece((PIECES["sort"] == ROAD) & (PIECES["is_all_or_nothing"] == 1)))
CATHEDRALS = tuple(_with_piece((PIECES["sort"] == CITY) & (PIECES["is_all_or_nothing"] == 1)))
WITH_GOODS = np.array([_with_piece(PIECES["goods"] == kind) for kind in range(GOODS)])
"""[kind of goods, word]"""
ALL_TILES = (-1, -1)


@kernel
def count_unseen(game: Game, tiles: BitSet) -> int:
    """How many of these tiles are in `unseen`."""
    return size(common(tiles, read(game.unseen)))


@kernel
def draw(game: Game, tile: int) -> int:
    """Takes a tile of `BOX` off the pile, and gives its kind."""
    game.unseen[tile >> 6] &= ~(1 << (tile & 63))
    game.tiles_left -= 1
    kind: int = KIND_OF[tile]
    return kind


@kernel
def open_sides(pattern: int) -> int:
    """How many sides of a site touch no tile."""
    return 4 - count_bits(SPOTS_TOUCHED[pattern]) // 3


@kernel
def fitting(pattern: int) -> BitSet:
    """The tiles that fit a pattern in some rotation. Mirrors `placing.misfit`."""
    return _FITTING[pattern, 0], _FITTING[pattern, 1]


@kernel
def closing(pattern: int, sort: int) -> BitSet:
    """The tiles that fit and end there every city, or every road. For a cloister, all that fit."""
    if sort == CLOISTER:
        return fitting(pattern)
    return _CLOSING[sort, pattern, 0], _CLOSING[sort, pattern, 1]


@kernel
def joining(game: Game, site: int, one: int, other: int) -> BitSet:
    """The tiles that would make one feature of two that are `facing` a site."""
    pattern = game.site_pattern[site]
    low = high = 0
    starts, all_ends = _spots_facing(game, site, one), _spots_facing(game, site, other)
    while starts:
        ends = all_ends
        while ends:
            start, end = lowest_bit(starts), lowest_bit(ends)
            for turns in range(4):
                low |= _JOINING[start, end, turns, 0] & _FITTING_TURNED[pattern, turns, 0]
                high |= _JOINING[start, end, turns, 1] & _FITTING_TURNED[pattern, turns, 1]
            ends &= ends - 1
        starts &= starts - 1
    return low, high


@kernel
def _spots_facing(game: Game, site: int, number: int) -> int:
    """A bit for each spot at which `facing` holds this feature, but one for a whole side."""
    spots = 0
    for spot in range(SPOTS):
        spots |= (game.facing[site * SPOTS + spot] == number) << spot
    return spots & ~(spots << 1 & 0b110_110_110_110)
