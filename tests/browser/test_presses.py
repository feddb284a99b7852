"""One press too many does nothing."""

from playwright.sync_api import expect

from tests.browser.haste import Haste
from tests.browser.tables import button, sit, turn
from tests.support.playing import make_a_move, once, open_table, play_on, start_game

# What lies under a dialog depends on the screen, and on how far it is scrolled.
PUT_AT = """(it, [x, y]) => {
  Object.assign(it.style, { position: "fixed", left: `${x - 9}px`, top: `${y - 9}px`, zIndex: 9 });
}"""


def test_a_double_tap_adds_one_bot_and_takes_back_one_turn(people, visit):
    game = open_table(people[0], seats=3)
    ada = visit(f"game/{game['id']}", person=people[0], phone=True)
    haste = Haste(ada)
    haste.double_tap(button(ada, "Add a bot"), button(ada, "Remove"))
    haste.tap_at_once(button(ada, "Add a bot"))
    ada.press("Start now")
    expect(button(ada, "Take back")).to_be_disabled()
    expect(ada.all(".rivals")).not_to_contain_text("away")

    for _ in range(2):
        make_a_move(people[0], once(people[0], game, activeSeats=[0]))
    ada.sees_version(once(people[0], game, activeSeats=[0])["version"])
    taken_back = ada.all(".log li", has_text="took back")
    haste.double_tap(button(ada, "Take back"), taken_back)
    assert haste.mutations == ["AddBot", "StartGame", "RequestUndo"]
    expect(ada.all(".log li", has_text="Ada played")).to_have_count(1)
    ada.press("Take back")
    expect(taken_back).to_have_count(2)


def test_a_double_tap_or_a_held_key_lays_a_tile_and_does_no_more(people, visit):
    game = start_game(people, "Carcassonne", {"abbots": True, "tiles": ["B"] * 4 + ["E", "U"]})
    people[0].do("PlaceTile", gameId=game["id"], x=0, y=1, rotation=0)
    people[0].do("PlaceMeeple", gameId=game["id"], at="C", figure="ABBOT")
    turn(people[1], game, 0, 2, 0)
    ada = sit(visit, people[0], game, phone=True)
    haste = Haste(ada)
    ada.press("Square (0, 3)")
    haste.double_tap(button(ada, "Lay tile"), button(ada, "Recall abbot"))
    for label in ("Recall abbot", "No meeple"):
        haste.tap_at_once(button(ada, label))
    assert haste.mutations == ["PlaceTile"]
    ada.press("Recall abbot")
    ada.sees("Ada recalled the abbot.", ".log")

    turn(people[1], game, 0, 4, 0)
    ada.awaits_turn()
    ada.press("Hint")
    ada.sees("Expected lead", ".hint")
    haste.take_a_look()
    haste.hold("Enter", until=lambda: ada.sees("No meeple", ".dock"))
    ada.awaits_turn()
    ada.keys("ArrowRight")
    haste.hold("Enter", until=lambda: ada.sees("Waiting for Bo", ".status"))
    assert haste.mutations == ["PlaceTile", "RecallAbbot", "PlaceTile", "PlaceMeeple"]


def test_only_the_button_plays_a_card_and_the_keys_work_from_anywhere(people, visit):
    ada = sit(visit, people[0], start_game(people))
    haste = Haste(ada)
    ada.keys("ArrowLeft")
    expect(ada.all(".hand .card").last).to_be_focused()

    ada.press("Hint")
    ada.all(".hand [aria-pressed=true]").dblclick()
    haste.hold("Enter")
    expect(button(ada, "Play card")).to_be_focused()
    assert haste.mutations == []

    for elsewhere in (button(ada, "Hint"), ada.all(".log .scroller")):
        elsewhere.focus()
        ada.keys("ArrowRight")
        expect(ada.all(".hand .card:focus")).to_have_count(1)
    ada.keys("Enter")
    with haste.at_once():
        ada.keys("Enter")
    assert haste.mutations == []
    ada.keys("Enter")
    ada.sees("Ada played", ".log")


def test_a_button_that_comes_under_the_finger_takes_no_press(people, visit):
    game = start_game(people)
    play_on(people, game, moves=2)
    ada = sit(visit, people[0], game, phone=True)
    haste = Haste(ada)
    ada.press("Resign")
    point = haste.middle_of(button(ada, "Cancel"))
    button(ada, "Take back").evaluate(PUT_AT, point)
    haste.double_tap(button(ada, "Cancel"), ada.all("body:not(:has(dialog))"))
    assert haste.mutations == []

    haste.take_a_look()
    people[1].do("RequestUndo", gameId=game["id"])
    haste.tap_at_once(button(ada, "Agree"))
    assert haste.mutations == []
    ada.press("Agree")
    ada.sees("Bo took back a turn.")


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
