"""The pictures of single features."""

from xml.etree import ElementTree

import pytest

from meeplehall.games.carcassonne import ALL_KINDS, FeatureKind
from meeplehall.games.carcassonne.geometry import RIM
from meeplehall.web.tiles import FIGURE_POINTS
from meeplehall.web.tiles.cutouts import field_cells
from meeplehall.web.tiles.layout import layout_of


def cell_at(point):
    return int(point.real), int(point.imag)


RIM_CELLS = {
    spot: cell_at(complex([-25, 0, 25][place % 3], -49.5) * 1j ** (place // 3) + 50 + 50j)
    for place, spot in enumerate(RIM)
}


def test_a_field_reaches_its_own_half_edges_and_no_other_field_or_city():
    for name, kind in ALL_KINDS.items():
        layout, pieces = layout_of(name), kind.face.pieces
        points = dict(zip(pieces, map(cell_at, FIGURE_POINTS[name]), strict=True))
        fields = [piece for piece in pieces if piece.kind is FeatureKind.FIELD]
        grounds = fields + [piece for piece in pieces if piece.kind is FeatureKind.CITY]
        for field in fields:
            cells = field_cells(layout, complex(*points[field]))
            reached = {spot for spot in RIM if len(spot) == 3 and RIM_CELLS[spot] in cells}
            assert reached == set(field.spots) - {"C"}, name
            assert [piece for piece in grounds if points[piece] in cells] == [field], name


def test_each_feature_of_a_tile_has_a_cutout_that_any_site_may_use(idle):
    answers = [idle.http.get(f"/tiles/IM/{index}.svg") for index in range(4)]
    assert len({answer.content for answer in answers}) == 4
    for answer in answers:
        assert answer.headers["access-control-allow-origin"] == "*"
        assert ElementTree.fromstring(answer.text).get("viewBox") == "0 0 100 100"


@pytest.mark.parametrize("address", ["IM/4", "IM/-1", "IM/one", "Z/0", f"IM/{'9' * 5000}"], ids=len)
def test_there_is_no_other_cutout(idle, address):
    assert idle.http.get(f"/tiles/{address}.svg").status_code == 404
