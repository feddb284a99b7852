"""What the operator does reaches a page that is open."""

import pytest
from playwright.sync_api import expect

from tests.admin.players import WHY
from tests.browser.accounts import MARKUP
from tests.support.operator import ADMIN_TOKEN, Operator
from tests.support.playing import start_game
from tests.support.service import Service


@pytest.fixture
def service(tmp_path):
    """Its own, as a pause gives every running clock a new version."""
    with Service(tmp_path, "--admin-token", ADMIN_TOKEN) as own:
        yield own


def test_a_table_drops_a_removed_line_and_shows_the_announcement_and_the_pause(visit, service):
    (ada, ben), operator = service.guests(2), Operator(service)
    game = start_game([ada, ben], turnSeconds=600)
    ben.ok("Say", gameId=game["id"], text="An insult")
    page = visit(f"game/{game['id']}", person=ada)
    page.sees("An insult", ".chat")
    operator.runs("chat", "remove", game["id"], 1, *WHY, "--yes")
    page.sees("(deleted)", ".chat")
    expect(page.all("body")).not_to_contain_text("An insult")

    operator.runs("maintenance", "announce", MARKUP, *WHY)
    operator.runs("maintenance", "pause", *WHY)
    page.sees(MARKUP, ".banners")
    page.sees("clocks are stopped", ".banners")
    expect(page.all(".clock")).to_have_count(0)
    operator.runs("maintenance", "resume", *WHY)
    expect(page.all(".clock")).to_have_count(1)

    page.press("Hide this announcement")
    expect(page.all(".banner")).to_have_count(0)
    page.reload().sees("(deleted)", ".chat")
    expect(page.all(".banner")).to_have_count(0)
    operator.runs("maintenance", "announce", "Another", *WHY)
    page.sees("Announcement: Another", ".banners")
    operator.runs("maintenance", "withdraw", *WHY)
    expect(page.all(".banner")).to_have_count(0)
