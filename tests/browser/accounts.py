"""Names, accounts and forms, for the tests away from the table."""

from uuid import uuid4

from playwright.sync_api import expect

from tests.admin.players import registered

KOREAN_PHONE = {"phone": True, "locale": "ko-KR"}
MARKUP = "<img src=x onerror=alert(1)>"


def unique_name(first_name="Cy"):
    return f"{first_name} {uuid4().hex[:8]}"


def member(service, first_name="Cy"):
    """A registered player, whose name no other test has."""
    name = unique_name(first_name)
    person = registered(service, name)
    person.player = person.ask("Me")
    return person, name


def send(visitor, form, **fields):
    """Fills a form in by its fields' names, and presses its button."""
    form = visitor.all(form) if isinstance(form, str) else form
    for name, value in fields.items():
        form.locator(f"[name={name}]").fill(value)
    visitor.touch(form.locator("button:not([type])"))


def confirm(visitor, label):
    visitor.press(label, visitor.all("dialog"))


def is_signed_in_as(visitor, name):
    expect(visitor.all(".masthead .me")).to_have_text(name)
