"""Real Chromium, which runs only where MEEPLEHALL_TEST_CHROMIUM names the program."""

import os

import pytest

pytest.register_assert_rewrite("tests.browser.visitor")

from tests.browser.visitor import Visitor  # noqa: E402


@pytest.fixture(scope="module")
def chromium():
    """One for each module, as Playwright keeps an event loop running that others would meet."""
    program = os.environ.get("MEEPLEHALL_TEST_CHROMIUM")
    if not program:
        pytest.skip("Set MEEPLEHALL_TEST_CHROMIUM to the path of Chromium.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # Without a graphics card, imitating one costs far more than drawing directly.
        flags = ["--no-proxy-server", "--disable-gpu", "--disable-software-rasterizer"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def people(chromium, service):
    return [service.guest("Ada"), service.guest("Bo")]


@pytest.fixture
def visit(chromium, service):
    """Opens a browser of its own. An error on any console fails the test."""
    visitors = []

    def open_browser(address="", *, person=None, port=service.port, **options):
        visitors.append(visitor := Visitor(chromium, port, person, **options))
        return visitor.go(address)

    yield open_browser
    complaints = [complaint for visitor in visitors for complaint in visitor.leave()]
    assert complaints == []
