"""One press too many does nothing. These visitors are as quick as they seem."""

from playwright.sync_api import expect

from tests.browser.test_table import sit
from tests.support.playing import make_a_move, once, open_table, play_on, start_game

A_GLANCE_MS = 500


def middle_of(visitor, target):
    """Where to aim, after the look that a person takes."""
    expect(target).to_be_enabled()
    target.scroll_into_view_if_needed()
    visitor.page.wait_for_timeout(A_GLANCE_MS)
    x, y, width, height = target.bounding_box().values()
    return x + width / 2, y + height / 2


def button(visitor, label):
    return visitor.page.get_by_role("button", name=label, exact=True)


def tap(visitor, target):
    visitor.page.mouse.click(*middle_of(visitor, target))


def tap_twice(visitor, target, until):
    """The second tap comes in the frame that shows the outcome of the first."""
    script = """async ([x, y, until]) => {
      const how = { bubbles: true, cancelable: true, clientX: x, clientY: y, detail: 1 };
      const press = () =>
        document.elementFromPoint(x, y).dispatchEvent(new MouseEvent("click", how));
      press();
      while (!document.body.textContent.includes(until)) await new Promise(requestAnimationFrame);
      press();
    }"""
    visitor.page.evaluate(script, [*middle_of(visitor, target), until])
    visitor.page.wait_for_timeout(A_GLANCE_MS)


def test_a_double_tap_adds_one_bot_and_takes_back_one_turn(people, visit):
    game = open_table(people[0], seats=3)
    ada = visit(f"game/{game['id']}", person=people[0], phone=True, hasty=True)
    tap_twice(ada, button(ada, "Add a bot"), until="Skill 5 bot")
    assert len(people[0].look(game)["seats"]) == 2

    tap(ada, button(ada, "Start now"))
    for _ in range(2):
        make_a_move(people[0], once(people[0], game, activeSeats=[0]))
    ada.sees_version(once(people[0], game, activeSeats=[0])["version"])
    tap_twice(ada, button(ada, "Take back"), until="took back")
    expect(ada.all(".log li", has_text="Ada played")).to_have_count(1)
    tap(ada, button(ada, "Take back"))
    expect(ada.all(".log li", has_text="took back")).to_have_count(2)


def test_a_double_tap_lays_a_tile_and_does_no_more(people, visit):
    game = start_game(people, "Carcassonne", {"abbots": True, "tiles": ["B", "B", "B", "U"]})
    people[0].do("PlaceTile", gameId=game["id"], x=0, y=1, rotation=0)
    people[0].do("PlaceMeeple", gameId=game["id"], at="C", figure="ABBOT")
    people[1].do("PlaceTile", gameId=game["id"], x=0, y=2, rotation=0)
    people[1].do("SkipMeeple", gameId=game["id"])
    ada = sit(visit, people[0], game, phone=True, hasty=True)
    ada.touch(ada.all(".legal").first)
    x, y = middle_of(ada, button(ada, "Lay tile"))
    ada.page.evaluate(
        """async ([x, y]) => {
          document.elementFromPoint(x, y).click();
          const dock = document.querySelector(".dock");
          while (!dock.textContent.includes("Recall")) await new Promise(requestAnimationFrame);
          for (const each of dock.querySelectorAll(".button")) each.click();
        }""",
        [x, y],
    )
    ada.page.wait_for_timeout(A_GLANCE_MS)
    assert people[0].look(game)["canRecallAbbot"]
    tap(ada, button(ada, "Recall abbot"))
    once(people[0], game, activeSeats=[1])


def test_only_the_button_plays_a_card_and_the_keys_work_from_anywhere(people, visit):
    game = start_game(people)
    ada = sit(visit, people[0], game, hasty=True)
    ada.keys("ArrowLeft")
    expect(ada.all(".hand .card").last).to_be_focused()

    tap(ada, button(ada, "Hint"))
    hinted = ada.all(".hand [aria-pressed=true]")
    ada.page.mouse.dblclick(*middle_of(ada, hinted))
    for _ in range(12):  # Playwright marks all but the first as repeats.
        ada.page.keyboard.down("Enter")
        ada.page.wait_for_timeout(60)
    ada.page.keyboard.up("Enter")
    expect(button(ada, "Play card")).to_be_focused()
    assert people[0].look(game)["version"] == game["version"]

    button(ada, "Hint").focus()
    ada.keys("ArrowRight")
    expect(ada.all(".hand .card:focus")).to_have_count(1)
    ada.keys("Enter")
    ada.page.wait_for_timeout(A_GLANCE_MS)
    ada.keys("Enter")
    ada.sees("Ada played", ".log")


def test_a_button_that_moves_under_the_finger_takes_no_press(people, visit):
    game = start_game(people)
    play_on(people, game, moves=2)
    ada = sit(visit, people[0], game, phone=True, hasty=True)
    middle_of(ada, button(ada, "Resign"))
    ada.page.evaluate(
        """() => {
          new MutationObserver((_, observer) => {
            if (!document.querySelector(".vote")) return;
            observer.disconnect();
            for (const each of document.querySelectorAll(".vote .button, .actions .button")) {
              each.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
            }
          }).observe(document.body, { childList: true, subtree: true });
        }"""
    )
    asked = people[1].do("RequestUndo", gameId=game["id"])
    middle_of(ada, button(ada, "Agree"))
    assert people[0].look(game)["version"] == asked["version"]
    expect(ada.all("dialog")).to_have_count(0)


def test_a_question_ends_with_its_page_and_with_its_game(people, visit):
    game = start_game(people)
    ada = visit(person=people[0]).go(f"game/{game['id']}")
    ada.press("Resign")
    expect(ada.all("dialog")).to_be_visible()
    ada.page.go_back()
    expect(ada.all("dialog")).to_have_count(0)

    ada.page.go_forward()
    ada.press("Resign")
    expect(ada.all("dialog")).to_be_visible()
    people[1].do("Resign", gameId=game["id"])
    ada.sees("You win!")
    expect(ada.all("dialog")).to_have_count(0)
