"""Somebody at a browser, who does only what the page offers."""

import json
import re

from playwright.sync_api import expect

from tests.support.waiting import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)

DESKTOP = {"viewport": {"width": 1100, "height": 720}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}

LOST_CONNECTION = "WebSocket connection to|net::ERR_"
"""What Chromium itself logs while a server is out of reach."""

UNHURRIED = """Object.defineProperty(Event.prototype, "timeStamp", {
  get: () => performance.now() + 1000,
})"""
"""The page drops a press that is too quick for a person. This dates each one a second later."""


class Visitor:
    def __init__(self, browser, port, person, *, phone=False, excused=None, **options):
        self.site, self.is_phone = f"http://127.0.0.1:{port}", phone
        self._excused, self._complaints = excused, []
        stored = person and json.dumps({"token": person.token, "player": person.player})
        storage = [{"name": "meeplehall.session", "value": stored}] if person else []
        self._context = browser.new_context(
            storage_state={"origins": [{"origin": self.site, "localStorage": storage}]},
            **{"locale": "en", "reduced_motion": "reduce"}
            | (PHONE if phone else DESKTOP)
            | options,
        )
        self._context.add_init_script(UNHURRIED)
        self.page = self._context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        # Chromium reports each violation of the Content-Security-Policy as a console error.
        self.page.on("console", lambda line: line.type == "error" and self._note(line.text))
        self.page.on("pageerror", lambda error: self._note(error.stack or error.message))

    def _note(self, complaint):
        if not (self._excused and re.search(self._excused, complaint)):
            self._complaints.append(complaint)

    def leave(self):
        self._context.close()
        return self._complaints

    def go(self, address):
        self.page.goto(address if address.startswith("http") else f"{self.site}/#/{address}")
        return self._once_drawn()

    def reload(self):
        self.page.reload()
        return self._once_drawn()

    def _once_drawn(self):
        expect(self.all(".masthead")).to_be_visible()
        return self

    def all(self, selector, **filters):
        return self.page.locator(selector, **filters)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def touch(self, target):
        """A tap on a phone, and otherwise a click."""
        (target.tap if self.is_phone else target.click)()

    def press(self, label, within=None):
        """The button or link with this label, once it is enabled."""
        area = within or self.page
        named = {"name": label, "exact": True}
        self.touch(area.get_by_role("button", **named).or_(area.get_by_role("link", **named)))

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def tab_to(self, selector):
        target = self.all(selector).first
        expect(target).to_be_visible()
        for _ in range(40):
            if target.evaluate("element => element === document.activeElement"):
                return
            self.keys("Tab")
        raise AssertionError(f"Tab does not reach {selector}.")

    def sees(self, text, where="body"):
        expect(self.all(where)).to_contain_text(text)

    def sees_version(self, version):
        expect(self.all(".table")).to_have_attribute("data-version", str(version))

    def awaits_turn(self):
        """Until a move would be taken, in a game that has hints."""
        expect(self.all(".actions .button").first).to_have_attribute("aria-disabled", "false")

    @property
    def game(self):
        """Enough of the game on show to look it up."""
        expect(self.all(".table")).to_be_visible()
        return {"id": self.page.url.rpartition("/")[2]}

    def fits_the_screen(self):
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return width <= self.page.viewport_size["width"]
