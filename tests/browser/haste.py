"""Presses that come too soon to be meant, however slowly this machine makes them."""

from contextlib import contextmanager

from playwright.sync_api import expect

# The page's clock stands still, and each press is dated `delay` after it.
STOP_THE_CLOCK = """() => {
  const clock = (window.clock = { now: performance.now(), delay: 1000 });
  performance.now = () => clock.now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => clock.now + clock.delay });

  window.mutations = [];
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    mutations.push(...(JSON.parse(text).payload?.query?.match(/(?<=^mutation )\\w+/) ?? []));
    send.call(this, text);
  };
}"""


class Haste:
    """The visitor's own presses are still made at leisure."""

    def __init__(self, visitor):
        self._page = visitor.page
        self._page.evaluate(STOP_THE_CLOCK)

    @property
    def mutations(self):
        """The names of all that the page has sent."""
        return self._page.evaluate("mutations")

    def take_a_look(self):
        """What the page has shown so far is now old."""
        self._once_drawn("clock.now += 1000")

    @contextmanager
    def at_once(self):
        """The presses in this block come right after all that has happened since the last look."""
        self._once_drawn("clock.delay = 0")
        yield
        self._once_drawn("clock.delay = 1000")

    def _once_drawn(self, script):
        self._page.evaluate(f"new Promise((done) => setTimeout(done)).then(() => {script})")

    def middle_of(self, target):
        target.scroll_into_view_if_needed()
        x, y, width, height = target.bounding_box().values()
        return x + width / 2, y + height / 2

    def double_tap(self, target, outcome):
        """The second tap comes just as the `outcome` of the first is shown."""
        expect(target).to_be_enabled()
        point = self.middle_of(target)
        self.take_a_look()
        self._page.mouse.click(*point)
        expect(outcome).to_be_visible()
        expect(self._page.locator("[aria-busy]")).to_have_count(0)
        with self.at_once():
            self._page.mouse.click(*point)

    def tap_at_once(self, target):
        point = self.middle_of(target)
        with self.at_once():
            self._page.mouse.click(*point)

    def hold(self, key, until=lambda: None):
        """Playwright marks all but the first as repeats."""
        self._page.keyboard.down(key)
        until()
        for _ in range(3):
            self.take_a_look()
            self._page.keyboard.down(key)
        self._page.keyboard.up(key)
