"""Describing the placements of a tile in rows of terms, without laying it.

A placement has a row for each piece of the tile, one for its site, and one for each site beside it
at which a figure has something at stake.
"""

import numpy as np

from meeplehall_workers.bots.carcassonne.evaluation.buffer import TermBuffer, write_terms
from meeplehall_workers.bots.carcassonne.policy.description import (
    ZERO,
    Description,
    add_row,
    single,
)
from meeplehall_workers.bots.carcassonne.policy.pieces import describe_piece
from meeplehall_workers.bots.carcassonne.policy.survey import (
    note_chances,
    take_survey,
)
from meeplehall_workers.bots.carcassonne.policy.terms import (
    BESIDE_TILE,
    FILLED,
    MOVER_TERMS,
    STAKE_TERMS,
    SiteTerms,
)
from meeplehall_workers.bots.carcassonne.rules.faces import (
    CITY,
    FIELD,
    NONE,
    PATTERN_OF,
    PATTERN_SHOWN,
    PIECE_COUNT,
    PIECES,
    ROAD,
)
from meeplehall_workers.bots.carcassonne.rules.figures import (
    RECALL_ABBOT,
)
from meeplehall_workers.bots.carcassonne.rules.game import (
    BESIDE,
    FAR,
    LAID,
    SORT_COUNT,
    Game,
    step,
)
from meeplehall_workers.bots.carcassonne.rules.laying import list_placements
from meeplehall_workers.bots.carcassonne.rules.sets import (
    EMPTY,
    common,
    has_any,
    only,
    read,
    union,
)
from meeplehall_workers.bots.compiling import inlined, kernel

_IN_ORDER = np.argsort(PIECES["sort"] % (SORT_COUNT + 1), axis=1, kind="stable").astype(np.uint8)
"""[face, place]: its pieces by sort, as a field reads what was found for the cities beside it."""
_FIRST_SITE_TERM = MOVER_TERMS + SORT_COUNT * STAKE_TERMS


@kernel
def describe(description: Description, game: Game, buffer: TermBuffer, kind: int) -> None:
    """Fills `rows` for each way to lay a tile. `compute_chances` must come first."""
    take_survey(description.survey, game, buffer)
    description.row_count = 0
    for index in range(list_placements(game, kind, description.placements)):
        placement = description.placements[index]
        face = 4 * kind + (placement & 3)
        _describe_sites(description, game, buffer, placement, face)
        for place in range(PIECE_COUNT[face]):
            piece = _IN_ORDER[face, place]
            shape = PIECES[face, piece]
            if game.has_farmers if shape.sort == FIELD else game.has_abbots or not shape.is_garden:
                describe_piece(description, game, placement, face, piece)


@kernel
def _add_site_row(
    description: Description, net: int, placement: int, site: int, terms: SiteTerms
) -> None:
    row = add_row(description, net, placement)
    for term in range(SORT_COUNT * STAKE_TERMS):
        row.terms[MOVER_TERMS + term] = description.survey.stakes[site, term]
    write_terms(row.terms[_FIRST_SITE_TERM:], terms)


@inlined
def _describe_sites(
    description: Description, game: Game, buffer: TermBuffer, placement: int, face: int
) -> None:
    """The rows for the tile's site and those beside it. Fills `beside` and `chances_beside`."""
    survey, site = description.survey, placement >> 2
    before = survey.chances[site]
    filled = SiteTerms(
        chance_to_fill_before=before.to_fill,
        chance_to_fill=ZERO,
        odds_to_fill_before=before.odds_to_fill,
        odds_to_fill=ZERO,
        city_closing_lost=before.to_close[CITY],
        road_closing_lost=before.to_close[ROAD],
        shown_city=ZERO,
        shown_road=ZERO,
    )
    _add_site_row(description, FILLED, placement, site, filled)
    may_recall = game.abbot_on[game.mover] != NONE
    description.rows[description.row_count - 1].actions = may_recall << RECALL_ABBOT
    claimed = EMPTY
    for sort in range(SORT_COUNT):
        claimed = union(claimed, read(survey.claimed_gaps[sort]))
    for side in range(4):
        beside = description.beside[side] = game.grid[step(game.site_square[site], BESIDE[side])]
        if beside == LAID:
            continue
        shown, after = PATTERN_SHOWN[face, side], description.chances_beside[side]
        note_chances(after, game, buffer, shown + (beside != FAR) * game.site_pattern[beside])
        if has_any(common(claimed, only(beside))):
            before = survey.chances[beside]
            narrowed = SiteTerms(
                chance_to_fill_before=before.to_fill,
                chance_to_fill=after.to_fill,
                odds_to_fill_before=before.odds_to_fill,
                odds_to_fill=after.odds_to_fill,
                city_closing_lost=before.to_close[CITY] - after.to_close[CITY],
                road_closing_lost=before.to_close[ROAD] - after.to_close[ROAD],
                shown_city=single(shown == PATTERN_OF[CITY, (side + 2) & 3]),
                shown_road=single(shown == PATTERN_OF[ROAD, (side + 2) & 3]),
            )
            _add_site_row(description, BESIDE_TILE, placement, beside, narrowed)
