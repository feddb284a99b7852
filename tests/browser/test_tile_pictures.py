"""The pictures, as Chromium draws them, against the rules' own geometry."""

from meeplehall.games.carcassonne.geometry import RIM

# Names what is on top at each point. Grass is named by its patch, found by flooding.
SURVEY = """(points) => {
  const shapes = [...document.querySelectorAll(".city, .road, .water")].reverse();
  const terrainAt = (x, y) => shapes.find((shape) =>
    shape.tagName === "polyline" ? shape.isPointInStroke({ x, y }) : shape.isPointInFill({ x, y }),
  )?.classList[0];

  const patches = new Map();
  function flood(start, name) {
    const frontier = [start];
    for (const [x, y] of frontier) {
      if (Math.min(x, y) < 1 || Math.max(x, y) > 99 || patches.has(`${x},${y}`)) continue;
      const terrain = terrainAt(x, y);
      patches.set(`${x},${y}`, terrain ?? name);
      if (!terrain) frontier.push([x - 4, y], [x + 4, y], [x, y - 4], [x, y + 4]);
    }
    return patches.get(`${start}`);
  }

  const box = document.documentElement.getScreenCTM();
  return points.map(([x, y], number) => {
    const onScreen = new DOMPoint(x, y).matrixTransform(box);
    const stack = document.elementsFromPoint(onScreen.x, onScreen.y);
    const landmark = stack.find((element) => element.matches(".monastery, .garden"));
    const onGrid = [x, y].map((value) => Math.floor(value / 4) * 4 + 2);
    return landmark?.classList[0] ?? terrainAt(x, y) ?? flood(onGrid, `field ${number}`);
  });
}"""


def rim_point(place):
    """Just inside the tile, at one of its twelve spots."""
    point = complex([25, 50, 75][place % 3] - 50, -48.5) * 1j ** (place // 3)
    return [point.real + 50, point.imag + 50]


def test_each_figure_point_lies_on_its_feature_and_each_edge_shows_what_the_rules_say(
    visit, service
):
    page = visit(excused="404").page  # A bare picture names no icon, so Chromium guesses at one.
    for kind in service.anonymous().ask("TileKinds"):
        page.goto(f"{service.http.base_url}/tiles/{kind['id']}.svg")
        features = kind["features"]
        points = [[100 * value for value in each["figurePoint"].values()] for each in features]
        found = page.evaluate(SURVEY, [*map(rim_point, range(12)), *points])
        on_rim = dict(zip(RIM, found, strict=False))

        edges = [on_rim[side].split()[0].replace("water", "river").upper() for side in "NESW"]
        assert edges == kind["edges"], kind["id"]
        for feature, ground in zip(features, found[12:], strict=True):
            assert ground.split()[0].upper() == feature["kind"], (kind["id"], feature)
            if feature["kind"] == "FIELD":
                reached = {spot for spot in RIM if len(spot) == 3 and on_rim[spot] == ground}
                assert reached == set(feature["spots"]), (kind["id"], feature)
