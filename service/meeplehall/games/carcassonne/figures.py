"""Where a figure may stand, and when the abbot may go home."""

from meeplehall.games.carcassonne.board import Figure
from meeplehall.games.carcassonne.features import feature_at, figures_on
from meeplehall.games.carcassonne.geometry import Spot
from meeplehall.games.carcassonne.state import MEEPLES, Position, Variant
from meeplehall.games.carcassonne.tiles import Face, FeatureKind

_NO_ABBOTS = "This game is played without abbots."


def unsuited(variant: Variant, feature: FeatureKind, figure: Figure) -> str | None:
    """Why such a figure never stands on such a feature, if it does not."""
    if figure is Figure.ABBOT:
        if not variant.abbots:
            return _NO_ABBOTS
        if feature not in (FeatureKind.MONASTERY, FeatureKind.GARDEN):
            return f"The abbot stands on a monastery or a garden, not on a {feature.lower()}."
    elif feature is FeatureKind.GARDEN:
        return "Only an abbot may stand on a garden."
    elif feature is FeatureKind.FIELD and not variant.farmers:
        return "This game is played without farmers, so no figure goes on a field."
    return None


def standing_fault(variant: Variant, face: Face, at: Spot, figure: Figure) -> str | None:
    """Why such a figure never stands on this spot of a tile, if it does not."""
    if at in face.water:
        return "No figure goes on the water."
    if at not in face.piece_at:
        named = ", ".join(f"a {p.kind.lower()} at {p.spots[0]}" for p in face.pieces)
        return f"The spot {at} names nothing on this tile. As it lies, it has {named}."
    return unsuited(variant, face.piece_at[at].kind, figure)


def placing_fault(position: Position, at: Spot, figure: Figure) -> str | None:
    """Why the mover may not put this figure on the tile just laid, if it may not."""
    board, tile = position.board, position.board.tiles[-1]
    if fault := standing_fault(position.variant, tile.face, at, figure):
        return fault
    if figure is Figure.MEEPLE and not position.meeples_left(position.mover):
        return f"All {MEEPLES} of your meeples are on the board."
    if figure is Figure.ABBOT and not position.has_abbot(position.mover):
        return "Your abbot is already on the board."
    if standing := figures_on(board, feature_at(board, tile.square, at)):
        kind = tile.face.piece_at[at].kind
        return f"This {kind.lower()} already has a figure, on the tile at {min(standing)}."
    return None


def recalling_fault(position: Position) -> str | None:
    """Why the mover may not recall its abbot, if it may not."""
    if not position.variant.abbots:
        return _NO_ABBOTS
    squares = position.squares_of(position.mover, Figure.ABBOT)
    if not squares:
        return "Your abbot is not on the board."
    feature = feature_at(position.board, squares[0], Spot.C)
    if feature.is_complete:
        return f"This tile completes your abbot's {feature.kind.lower()}, so it scores as usual."
    return None
