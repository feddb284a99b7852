"""The Carcassonne tiles as pictures, and where figures stand on them."""

from meeplehall.web.tiles.cutouts import cutout
from meeplehall.web.tiles.figures import FIGURE_POINTS
from meeplehall.web.tiles.picture import picture
from meeplehall.web.tiles.shapes import SIZE

__all__ = ["FIGURE_POINTS", "SIZE", "cutout", "picture"]
