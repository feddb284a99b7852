"""The cards, and how they leave the parade."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from msgspec import Struct

from meeplehall.refusals import invalid


class Color(StrEnum):
    RED = "RED"
    BLUE = "BLUE"
    PURPLE = "PURPLE"
    GREEN = "GREEN"
    GREY = "GREY"
    ORANGE = "ORANGE"


class Card(Struct, frozen=True, order=True, array_like=True, gc=False):
    color: Color
    value: int

    def __str__(self) -> str:
        return f"{self.color.lower()} {self.value}"


Cards = tuple[Card, ...]

VALUES = range(11)
ALL_CARDS: Cards = tuple(Card(color, value) for color in Color for value in VALUES)


def leavers(parade: Sequence[Card], played: Card) -> Cards:
    """The cards that walk out when `played` joins the end."""
    exposed = parade[: max(0, len(parade) - played.value)]
    return tuple(
        card for card in exposed if card.color is played.color or card.value <= played.value
    )


def without(cards: Cards, removed: Sequence[Card]) -> Cards:
    return tuple(card for card in cards if card not in removed)


def has_every_color(cards: Iterable[Card]) -> bool:
    return len({card.color for card in cards}) == len(Color)


def check_cards(cards: Iterable[Card]) -> None:
    """Refuses cards that cannot all come out of one box."""
    seen: set[Card] = set()
    for card in cards:
        if card.value not in VALUES:
            raise invalid(f"There is no {card}: values run from 0 to 10.")
        if card in seen:
            raise invalid(f"The {card} is given twice, but there is only one.")
        seen.add(card)
