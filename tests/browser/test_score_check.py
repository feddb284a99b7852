"""A score can be checked on the board."""

import re
from random import Random

from playwright.sync_api import expect

from meeplehall.games.carcassonne.tiles import INN_TILES, LAND_TILES, TRADER_TILES
from tests.browser.tables import EVERYTHING, sees_all_of, sit, turn
from tests.support.playing import once, play_on, start_game

X = "\N{MULTIPLICATION SIGN}"

# Presses each scoring in the log, and reads what the board then shows.
CHECK_EACH = """async (links) => {
  const found = [];
  for (const link of links) {
    link.click();
    await new Promise((resolve) => setTimeout(resolve));
    const sums = Array.from(document.querySelectorAll(".sum"), (sum) => sum.lastChild.data);
    found.push([link.parentElement.textContent, sums, document.querySelectorAll(".count").length]);
  }
  return found;
}"""


def shown(visitor):
    """The cut-outs on the board, as kind/feature."""
    sources = visitor.all(".checked img").evaluate_all("all => all.map((it) => it.src)")
    return sorted(re.search(r"tiles/(.*)\.svg", source)[1] for source in sources)


def test_a_field_is_shown_with_its_cities_from_a_figure_the_log_and_the_sheet(people, visit):
    game = start_game(people, "Carcassonne", {"farmers": True, "tiles": ["U", "E", "U", "B"]})
    turn(people[0], game, 1, 0, 90, at="NNW")
    turn(people[1], game, 0, -1, 180, at="S")
    turn(people[0], game, -1, 0, 90, at="SSW")
    north_field_and_city = ["D/0", "D/2", "E/0", "U/2", "U/2"]

    ada = sit(visit, people[0], game, phone=True)
    ada.touch(ada.all(".figure").first)
    ada.sees("Field, as it stands", ".score-check")
    ada.sees(f"Ada: 1 complete city {X} 3 = 3", ".sum")
    assert shown(ada) == north_field_and_city
    expect(ada.all(".count")).to_have_text(["1"])
    ada.keys("s")
    ada.sees(f"Ada: 0 complete cities {X} 3 = 0", ".sum")
    assert shown(ada) == ["D/3", "U/1", "U/1"]
    ada.keys("Escape")
    expect(ada.all(".score-check")).to_have_count(0)

    ada.press("City: +4 for Bo")
    ada.sees(f"Bo: 2 tiles {X} 2 = 4", ".sum")
    assert shown(ada) == ["D/0", "E/0"]
    expect(ada.all(".figure:not(.faded) .pawn.seat-1")).to_be_visible()
    sees_all_of(ada, ".score-check .button")
    ada.press("Close the sum")
    ada.press("City: +4 for Bo")
    ada.keys("Escape")
    expect(ada.all(".score-check")).to_have_count(0)

    turn(people[1], game, 0, 1, 0, at="C")
    ada.touch(ada.all(".sheet tr", has_text="Field").get_by_role("button"))
    ada.sees("Field, at the end 1/2", ".score-check")
    assert shown(ada) == north_field_and_city
    sees_all_of(ada, ".score-check .button, .figure:not(.faded)")
    ada.press("Monastery, at the end: +4 for Bo")
    ada.sees(f"Bo: 4 tiles {X} 1 = 4", ".sum")
    expect(ada.all(".count")).to_have_count(4)


def test_two_fields_with_the_same_tiles_and_points_are_told_apart(people, visit):
    game = start_game(people, "Carcassonne", {"farmers": True, "tiles": ["U", "U", "U"]})
    for x, at in [(1, "NNW"), (2, None), (3, "SSW")]:
        turn(people[x == 2], game, x, 0, 90, at)
    ada = sit(visit, people[0], game)
    ada.touch(ada.all(".log").get_by_role("button", name="Field, at the end").first)
    expect(ada.all(".checked [src$='D/2.svg']")).to_be_visible()
    ada.touch(ada.all(".log").get_by_role("button", name="Field, at the end").last)
    expect(ada.all(".checked [src$='D/3.svg']")).to_be_visible()


def test_each_sum_of_a_game_with_every_option_is_what_the_server_paid(service, visit):
    people = [service.guest(name) for name in ("Ada", "Bo", "Cy", "Di")]
    tiles = Random(2).sample(LAND_TILES + INN_TILES + TRADER_TILES, 60)
    game = start_game(people, "Carcassonne", EVERYTHING | {"tiles": tiles})
    once(people[0], play_on(people, game, seed=4), status="FINISHED")
    ada = sit(visit, people[0], game)

    checks = ada.all(".log .link").evaluate_all(CHECK_EACH)
    for line, sums, numbered in checks:
        points, names, count = re.search(r"\+(\d+) for (.*) \((\d+)", line).groups()
        [sum_] = (each for each in sums if each.startswith(f"{names}:"))
        *counted, rate, total = map(int, re.findall(r"\d+", sum_))
        assert sum(counted) * rate == total == int(points), line
        assert counted[0] == numbered == int(count), line
    everything = " ".join(line for line, *_ in checks)
    for case in ["Road:", "City:", "Monastery:", "shield", "inn", "pig", " and "]:
        assert case in everything
