"""Several people at one device."""

from playwright.sync_api import expect

from tests.browser.tables import sit
from tests.support.playing import make_a_move, open_table

# Every card that has been drawn as part of a hand, however briefly.
NOTE_HANDS = """window.shown = new Set();
new MutationObserver(() => {
  for (const card of document.querySelectorAll(".hand [aria-label]")) shown.add(card.ariaLabel);
}).observe(document, { childList: true, attributes: true, subtree: true });"""

HAND = """query ($id: ID!, $seat: Int) {
  game(id: $id, seat: $seat) { ... on ParadeGame { myHand { color value } } }
}"""


def hand_of(person, game, seat):
    cards = person.ask(HAND, id=game["id"], seat=seat)["myHand"]
    return {f"{card['color'].title()} {card['value']}" for card in cards}


def test_no_hand_is_shown_until_its_player_asks(people, visit):
    ada = people[0]
    game = open_table(ada, seats=3)
    phone = visit(phone=True, person=ada)
    phone.page.add_init_script(NOTE_HANDS)
    phone.go(f"game/{game['id']}").reload()

    def shown():
        return set(phone.page.evaluate("Array.from(shown)"))

    phone.press("Add a player on this device")
    phone.press("Remove")
    expect(phone.all(".seat-label")).to_have_count(1)
    phone.press("Add a player on this device")
    expect(phone.all(".seat-label")).to_have_count(2)
    expect(phone.all(".waiting-room .button[aria-busy]")).to_have_count(0)
    phone.press("Add a player on this device")
    phone.sees("Pass the device to Ada 1.")
    assert shown() == set()

    first_hand = hand_of(ada, game, 0)
    phone.press("Show the hand of Ada 1")
    phone.touch(phone.all(".hand button.card").first)
    phone.press("Play card")
    phone.sees("Pass the device to Ada 2.")
    assert shown() == first_hand

    phone.press("Show the hand of Ada 2")
    phone.press("Hint")
    phone.sees("Expected lead", ".hint")
    phone.reload()
    phone.sees("Pass the device to Ada 2.")
    phone.press("Take back")
    phone.press("Ada 1", phone.all("dialog"))
    phone.sees("Pass the device to Ada 1.")
    phone.press("Resign")
    phone.press("Ada 2", phone.all("dialog"))
    phone.sees("resigned", ".collection.seat-1")
    assert [seat["resigned"] for seat in ada.look(game)["seats"]] == [False, True, False]
    assert shown() == set()
    assert phone.fits_the_screen()


def test_each_discards_in_secret_and_the_sheet_names_a_seat(people, visit):
    ada = people[0]
    game = ada.do("TakeAnotherSeat", gameId=open_table(ada)["id"])
    while game["phase"] == "PLAY_CARD":
        game = make_a_move(ada, game)
    desk = sit(visit, ada, game)
    for name in ("Ada 1", "Ada 2"):
        desk.sees(f"Pass the device to {name}.")
        expect(desk.all(".hand button.card")).to_have_count(0)
        desk.keys("Enter", "Enter")
        expect(desk.all(".hand button.card[aria-disabled=false]")).to_have_count(4)
        desk.keys("ArrowRight", "Enter", "ArrowRight", "Enter")
        desk.press("Discard")
    expect(desk.all(".result .chip")).to_have_count(4)
    desk.sees("Ada", ".status h1")


def test_carcassonne_has_nothing_to_hide_and_each_moves_for_their_own_seat(people, visit):
    ada = people[0]
    game = open_table(ada, "Carcassonne", {"tiles": ["U", "B", "V"]})
    ada.do("TakeAnotherSeat", gameId=game["id"])
    phone = sit(visit, ada, game, phone=True)
    for seat in 0, 1:
        phone.sees(f"Ada {seat + 1} to move", ".status")
        phone.press("Hint")
        phone.press("Lay tile")
        phone.touch(phone.all(".spot").last)
        phone.press("Claim")
        expect(phone.all(f".figure .pawn.seat-{seat}")).to_be_visible()
