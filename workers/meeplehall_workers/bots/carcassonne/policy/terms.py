"""The inputs of the policy's nets. They are known without laying the tile.

All are seen from the mover. *Points* are what a feature is worth, and a *lead* is those points for
the mover, against it, or neither if it shares them. A *closing* lead is times the chance to close.
The other words are those of `evaluation/terms.py`.
"""

from typing import NamedTuple

from meeplehall_workers.bots.carcassonne.rules.game import SORT_COUNT


class MoverTerms(NamedTuple):
    """Every row begins with these."""

    turns_left: float
    lateness: float
    share_of_turns: float
    scarcity: float
    """Of its meeples."""
    rival_scarcity: float
    abbot_points: float


class PieceTerms(NamedTuple):
    """The feature that a piece of the tile would be part of, and its parts before."""

    own_figures: float
    rival_figures: float
    owns: float
    rival_owns: float
    points: float
    lead: float
    lead_before: float
    closing_lead: float
    closing_lead_before: float
    returning_before: float
    """The mover's figures that were expected back, less the rivals'."""
    is_complete: float
    chance_to_fill: float
    chance_to_close: float
    odds_to_complete: float
    gaps: float
    gaps_before: float
    farms: float
    """The mover's fields beside a city, less the rivals'."""
    farm_gain: float
    own_figures_near: float
    """On other features of its sort that share a gap with it, by the chance to fill that gap."""
    rival_figures_near: float
    points_near: float
    lead_near: float
    odds_near: float
    """To fill the gaps that it shares with a figure's feature."""
    touched_sides: float
    """Of the tile's site."""
    all_or_nothing_lead: float
    is_all_or_nothing: float
    goods: float
    has_own_builder: float


class Stakes(NamedTuple):
    """Sums over the features of one sort that have a gap at a site."""

    own_figures: float
    rival_figures: float
    points: float
    lead: float
    closing_lead: float


class SiteTerms(NamedTuple):
    """What the tile does to a site. One that it fills can no longer be filled or closed."""

    chance_to_fill_before: float
    chance_to_fill: float
    odds_to_fill_before: float
    odds_to_fill: float
    city_closing_lost: float
    road_closing_lost: float
    shown_city: float
    shown_road: float


FILLED, BESIDE_TILE = SORT_COUNT, SORT_COUNT + 1
"""The nets for the tile's own site, and for one beside it. The others are by the piece's sort."""

_SORTS = ("city", "road", "field", "cloister")
_OF_A_PIECE = [*MoverTerms._fields, *PieceTerms._fields]
_OF_A_SITE = [
    *MoverTerms._fields,
    *(f"{sort}_{name}" for sort in _SORTS for name in Stakes._fields),
    *SiteTerms._fields,
]
NETS = dict.fromkeys(_SORTS, _OF_A_PIECE) | dict.fromkeys(("site", "site beside"), _OF_A_SITE)
"""The terms that each net reads."""
TERMS = max(map(len, NETS.values()))
MOVER_TERMS, STAKE_TERMS = len(MoverTerms._fields), len(Stakes._fields)
