"""Two browsers play each game to its end: one by keyboard, and a phone that loses its line."""

from random import Random

import pytest
from playwright.sync_api import expect

from meeplehall.games.carcassonne.tiles import (
    INN_TILES,
    LAKE,
    LAND_TILES,
    RIVER_TILES,
    SOURCE,
    TRADER_TILES,
)
from tests.browser.visitor import LOST_CONNECTION
from tests.support.playing import once, shuffled_deck, start_game
from tests.support.waiting import eventually
from tests.support.wire import Wire

pytestmark = pytest.mark.timeout(600)


class Pair:
    """Ada at a desk in seat 0, and Bo on a phone, behind a wire, in seat 1."""

    def __init__(self, service, visit, wire):
        self.people = [service.guest("Ada"), service.guest("Bo")]
        self._visit, self._wire = visit, wire

    def sit_down(self, kind, rules):
        self.game = start_game(self.people, kind, rules)
        address = f"game/{self.game['id']}"
        self.desk = self._visit(address, person=self.people[0])
        self.phone = self._visit(
            address,
            person=self.people[1],
            port=self._wire.port,
            phone=True,
            excused=LOST_CONNECTION,
        )

    def play_to_the_end(self, by_keys, by_touch):
        moves, mishaps = 0, [self._be_away, self._reload, self._lose_an_answer]
        while seats := (game := self.people[0].look(self.game))["activeSeats"]:
            visitor = [self.desk, self.phone][seats[0]]
            visitor.sees_version(game["version"])
            visitor.awaits_turn()
            moves += 1
            if visitor is self.phone:
                self._move(game, by_touch, visitor)
            elif mishaps and moves > 6:
                mishaps.pop(0)(lambda game=game: self._move(game, by_keys, self.desk))
            else:
                self._move(game, by_keys, visitor)
        assert (mishaps, self._wire.answers_lost) == ([], 1)
        return once(self.people[0], self.game, status="FINISHED")

    def _move(self, game, how, visitor):
        how(visitor, game)
        eventually(lambda: self.people[0].look(game)["version"] > game["version"])

    def _be_away(self, move):
        self._wire.go_down()
        self.phone.sees("The connection is lost")
        move()
        self._wire.come_back()
        expect(self.phone.all(".banner.warning")).to_have_count(0)

    def _reload(self, move):
        move()
        self.phone.reload()

    def _lose_an_answer(self, move):
        """The next thing that the server sends to the phone is lost with the connection."""
        self.phone.sees_version(self.people[0].look(self.game)["version"])
        self._wire.lose_the_answer()
        move()

    def see_the_result(self, game):
        for visitor in (self.desk, self.phone):
            totals = [str(score) for score in game["result"]["scores"]]
            expect(visitor.all(".result .total td")).to_have_text(totals)
            expect(visitor.all(".toast")).to_have_count(0)
            assert visitor.fits_the_screen()


@pytest.fixture
def pair(chromium, service, visit):
    with Wire(service.port) as wire:
        yield Pair(service, visit, wire)


def test_parade(pair):
    def by_keys(desk, game):
        desk.keys("ArrowRight", "Enter")
        if game["phase"] == "DISCARD_CARDS":
            desk.keys("ArrowRight", "Space")
            expect(desk.all(".prompt .button[aria-disabled=false]")).to_be_focused()
        else:
            check_the_preview(desk, game)
        desk.keys("Enter")

    def check_the_preview(desk, game):
        picked = desk.all(".hand [aria-pressed=true]").get_attribute("aria-label")
        [play] = (each for each in game["legalPlays"] if name_of(each["card"]) == picked)
        taken = desk.all(".marchers .taken").evaluate_all("all => all.map((it) => it.ariaLabel)")
        assert taken == [f"{name_of(card)}, would be taken" for card in play["takes"]]
        safe = min(play["card"]["value"], len(game["parade"]))
        assert desk.all(".marchers .safe").count() == safe

    def by_touch(phone, game):
        is_discard = game["phase"] == "DISCARD_CARDS"
        for place in range(1 + is_discard):
            phone.touch(phone.all(".hand .card").nth(place))
        phone.press("Discard" if is_discard else "Play card")

    def name_of(card):
        return f"{card['color'].title()} {card['value']}"

    pair.sit_down("Parade", {"deck": shuffled_deck(3)})
    game = pair.play_to_the_end(by_keys, by_touch)
    pair.see_the_result(game)

    for column in game["result"]["scoreSheet"]:
        piles = pair.desk.all(f".collection.seat-{column['seat']}")
        expect(piles.locator(".points")).to_have_text(f"{column['total']} points")
        crowns = sum(line["hasMost"] for line in column["lines"])
        expect(piles.locator(".crown")).to_have_count(crowns)


def test_carcassonne_with_every_option(pair):
    chance, recalls = Random(1), []

    def by_keys(desk, game):
        if game["phase"] == "PLACE_TILE":
            desk.keys(chance.choice(["ArrowLeft", "ArrowRight"]), "r", "Enter")
        elif game["legalMeeples"] and chance.random() < 0.4:
            desk.keys("ArrowLeft", "f", "Enter")
        else:
            desk.keys("n")

    def by_touch(phone, game):
        expect(phone.all(".viewport")).to_be_visible()
        abbot = phone.all(".spot[aria-label*=abbot], .figure-picker .button:has-text('abbot')").last
        if game["phase"] == "PLACE_TILE":
            phone.touch(phone.all(".legal").first)
            phone.press("Lay tile")
        elif game["canRecallAbbot"]:
            recalls.append(phone.press("Recall abbot"))
        elif abbot.count() or (game["legalMeeples"] and chance.random() < 0.4):
            phone.touch(abbot if abbot.count() else phone.all(".spot").first)
            phone.press("Claim")
        else:
            phone.press("No meeple")

    river = [kind for kind in RIVER_TILES if kind not in (SOURCE, LAKE)]
    tiles = [*river, LAKE, *"B", "A", *chance.sample(LAND_TILES + INN_TILES + TRADER_TILES, 20)]
    options = ["farmers", "river", "abbots", "innsAndCathedrals", "tradersAndBuilders"]
    pair.sit_down("Carcassonne", dict.fromkeys(options, True) | {"tiles": tiles})
    game = pair.play_to_the_end(by_keys, by_touch)
    pair.see_the_result(game)

    assert recalls
    for visitor in (pair.desk, pair.phone):
        expect(visitor.all(".tile")).to_have_count(len(game["board"]))
        standing = sum(bool(tile["meeple"]) for tile in game["board"])
        expect(visitor.all(".figure")).to_have_count(standing)
