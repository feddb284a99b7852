"""The client's files and the tile pictures, as the server hands them out."""

import re
from xml.etree import ElementTree

import pytest

from meeplehall.games.carcassonne import ALL_KINDS
from meeplehall.web import STATIC


def test_the_first_page_allows_nothing_inline_and_nothing_from_elsewhere(idle):
    page = idle.http.get("/")
    assert page.headers["content-type"].startswith("text/html")
    policy = dict(
        each.split(maxsplit=1) for each in page.headers["content-security-policy"].split(";")
    )
    assert policy.pop("require-trusted-types-for") == "'script'"
    assert policy["default-src"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'"}


def test_every_file_is_served_as_it_is(idle):
    for path in filter(lambda path: path.is_file(), STATIC.rglob("*")):
        answer = idle.http.get(f"/static/{path.relative_to(STATIC).as_posix()}")
        assert answer.content == path.read_bytes(), path
        assert (path.suffix == ".js") == answer.headers["content-type"].startswith(
            "text/javascript"
        )


@pytest.mark.parametrize(
    "address", ["/", "/static/main.js", "/static/@another-version/main.js", "/tiles/D.svg"]
)
def test_a_browser_must_ask_whether_its_copy_still_holds(idle, address):
    first = idle.http.get(address)
    assert first.headers["cache-control"] == "no-cache"
    unchanged = idle.http.get(address, headers={"If-None-Match": first.headers["etag"]})
    assert (unchanged.status_code, unchanged.content) == (304, b"")
    assert idle.http.get(address, headers={"If-None-Match": '"older"'}).content == first.content


def test_a_browser_may_keep_the_files_of_the_present_version(idle):
    [folder] = set(re.findall(r'"(static/[^/"]+)', idle.http.get("/").text))
    for name in ("main.js", "words/ko/hall.json"):
        answer = idle.http.get(f"/{folder}/{name}")
        assert answer.content == (STATIC / name).read_bytes()
        assert "immutable" in answer.headers["cache-control"]


@pytest.mark.parametrize(
    "address", ["/static/", "/static/nothing.js", "/static/..%2F__init__.py", "/tiles/Z.svg"]
)
def test_nothing_else_is_served(idle, address):
    assert idle.http.get(address).status_code == 404


def test_every_kind_of_tile_has_a_picture_of_its_own_that_any_site_may_use(idle):
    answers = [idle.http.get(f"/tiles/{kind}.svg") for kind in ALL_KINDS]
    assert len({answer.content for answer in answers}) == 85
    for answer in answers:
        assert answer.headers["content-type"] == "image/svg+xml"
        assert answer.headers["access-control-allow-origin"] == "*"
        assert ElementTree.fromstring(answer.text).get("viewBox") == "0 0 100 100"


def test_figure_points_lie_within_the_tile_and_apart(idle):
    kinds = "{ tileKinds(expansions: true) { id features { figurePoint { x y } } } }"
    for kind in idle.anonymous().ask(kinds):
        points = [complex(*each["figurePoint"].values()) for each in kind["features"]]
        for place, point in enumerate(points):
            assert 0.1 <= min(point.real, point.imag) <= max(point.real, point.imag) <= 0.9
            assert all(abs(point - other) >= 0.22 for other in points[:place]), kind["id"]
