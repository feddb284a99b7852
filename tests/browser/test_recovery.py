"""What the page does when an answer is lost, or a subscription fails."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.playing import make_a_move, start_game


class Meddler:
    """Stands between a page and the server, and can spoil the next operation of a name."""

    def __init__(self, visitor):
        self.sent, self._plans = [], {}
        visitor.page.route_web_socket("**/graphql", self._connect)
        visitor.reload()

    def refuse(self, operation, code):
        self._plans[operation] = code

    def lose_the_answer(self, operation):
        self._plans[operation] = "lost"

    def variables_of(self, operation):
        return [variables for name, variables in self.sent if name == operation]

    def _plan_for(self, message):
        if message["type"] != "subscribe":
            return None
        name = re.match(r"\w+ (\w+)", message["payload"]["query"])[1]
        self.sent.append((name, message["payload"]["variables"]))
        return self._plans.pop(name, None)

    def _connect(self, page):
        server, doomed = page.connect_to_server(), []

        def from_page(text):
            message = json.loads(text)
            match self._plan_for(message):
                case None:
                    server.send(text)
                case "lost":
                    doomed.append(message["id"])
                    server.send(text)
                case code:
                    errors = [{"message": code, "extensions": {"code": code}}]
                    page.send(json.dumps({"type": "error", "id": message["id"], "payload": errors}))

        def from_server(text):
            if not doomed:
                page.send(text)
            elif json.loads(text).get("id") == doomed[0]:
                page.close()

        page.on_message(from_page)
        server.on_message(from_server)


@pytest.mark.parametrize(("code", "loads"), [("UNAVAILABLE", 1), ("RESYNC", 2)])
def test_a_move_whose_answer_is_lost_is_made_once_and_updates_go_on(visit, service, code, loads):
    people = [service.guest("Ada"), service.guest("Bo")]
    game = start_game(people)
    ada = visit(f"game/{game['id']}", person=people[0])
    meddler = Meddler(ada)
    ada.touch(ada.all(".hand .card[aria-disabled=false]").first)
    ada.sees("moves first", ".log")
    meddler.lose_the_answer("PlayCard")
    meddler.refuse("GameUpdates", code)
    ada.press("Play card")
    ada.sees("Ada played", ".log")

    ada.sees_version(make_a_move(people[1], people[1].look(game))["version"])
    ada.awaits_turn()
    first, again, *_ = meddler.variables_of("PlayCard")
    assert first == again
    assert first["expectedVersion"] == game["version"]
    assert meddler.variables_of("GameUpdates")[1]["afterVersion"] == game["version"]
    assert len(meddler.variables_of("Game")) == loads
    expect(ada.all(".toast")).to_have_count(0)


def test_a_page_or_a_list_that_is_refused_says_why_and_can_be_read_again(visit, service):
    page, bo = visit("account"), service.guest("Bo")
    meddler = Meddler(page)
    meddler.refuse("Opponent", "RATE_LIMITED")
    meddler.refuse("PlayerGames", "INTERNAL")
    page.go(f"player/{bo.id}").sees("RATE_LIMITED", "main")
    page.press("Try again")
    page.sees("This list could not be loaded.INTERNAL", "main")
    page.press("Try again")
    page.sees("No public game yet.")
    expect(page.all(".toast")).to_have_count(0)

    meddler.refuse("LobbyUpdates", "RATE_LIMITED")
    page.go("").sees("Open tables")
    expect(page.region("Open tables").get_by_text("Loading")).to_have_count(0)
    assert len(meddler.variables_of("LobbyUpdates")) == 2
