"""What the tests of a table have in common."""

import re

from playwright.sync_api import expect

from tests.support.waiting import eventually

EVERYTHING = dict.fromkeys(["farmers", "abbots", "innsAndCathedrals", "tradersAndBuilders"], True)

STARTED = re.compile("moves first|먼저 시작")

# Those that are partly off the screen, or under something else.
HIDDEN = """(elements) => elements.filter((element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const points = [[0.1, 0.5], [0.9, 0.5], [0.5, 0.1], [0.5, 0.9]];
  return y + height > innerHeight || !points.every(([across, down]) =>
    element.contains(document.elementFromPoint(x + across * width, y + down * height)));
}).map((element) => element.ariaLabel ?? element.textContent)"""


def sit(visit, person, game, **options):
    """At a game that has begun, once its board and its log are drawn."""
    visitor = visit(f"game/{game['id']}", person=person, **options)
    expect(visitor.all(".seat").first).to_be_visible()
    expect(visitor.all(".log li").first).to_have_text(STARTED)
    return visitor


def button(visitor, label):
    return visitor.page.get_by_role("button", name=label, exact=True)


def sees_all_of(visitor, selector):
    expect(visitor.all(selector).first).to_be_visible()
    eventually(lambda: visitor.all(selector).evaluate_all(HIDDEN) == [])


def turn(person, game, x, y, rotation, at=None):
    """A whole turn of Carcassonne, made through the API."""
    laid = person.do("PlaceTile", gameId=game["id"], x=x, y=y, rotation=rotation)
    if at:
        person.do("PlaceMeeple", gameId=game["id"], at=at)
    elif laid["phase"] == "PLACE_MEEPLE":
        person.do("SkipMeeple", gameId=game["id"])
