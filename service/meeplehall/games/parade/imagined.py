"""A position that a caller describes, checked and turned into the mover's view.

What lies on the table must keep the rules, but it need not have a history: a short parade, or a
last round with no visible cause, is taken as given.
"""

from itertools import chain

from meeplehall.games.parade.cards import ALL_CARDS, Cards, check_cards, has_every_color
from meeplehall.games.parade.state import HAND_SIZE, SEATS, View
from meeplehall.games.protocol import Phase, Turn
from meeplehall.refusals import invalid


def imagined_view(
    hand: Cards, parade: Cards, collected: tuple[Cards, ...], plays_left: int | None
) -> View:
    """The view of seat 0, which holds `hand` and is to move. All other cards are hidden."""
    seats = len(collected)
    if seats not in SEATS:
        raise invalid(
            f"Parade seats {SEATS[0]} to {SEATS[-1]}, not {seats}. Give one list of collected "
            "cards for each seat, an empty one if it has none."
        )
    hand_sizes = _hand_sizes(seats, plays_left)
    if len(hand) != hand_sizes[0]:
        stage = "At the discard" if plays_left == 0 else "Before a play"
        raise invalid(f"{stage} a hand holds {hand_sizes[0]} cards, not {len(hand)}.")
    deck_size = _deck_size(len(parade) + sum(map(len, collected)), sum(hand_sizes))
    check_cards(chain(hand, parade, *collected))
    if plays_left is None:
        _check_last_round_is_not_due(collected, deck_size)

    discarding = Turn(Phase.DISCARD_CARDS, tuple(range(seats)))
    return View(
        seat=0,
        turn=discarding if plays_left == 0 else Turn(Phase.PLAY_CARD, (0,)),
        hand=hand,
        discards=(),
        parade=parade,
        collected=collected,
        hand_sizes=hand_sizes,
        deck_size=deck_size,
        plays_left=plays_left,
    )


def _hand_sizes(seats: int, plays_left: int | None) -> tuple[int, ...]:
    """A seat that has made its last play drew nothing for it."""
    to_play = seats if plays_left is None else plays_left
    if not 0 <= to_play <= seats:
        raise invalid(
            f"With {seats} seats the last round has 0 to {seats} plays left, not {plays_left}."
        )
    return (HAND_SIZE,) * to_play + (HAND_SIZE - 1,) * (seats - to_play)


def _deck_size(face_up: int, in_hands: int) -> int:
    if face_up + in_hands > len(ALL_CARDS):
        raise invalid(
            f"The box holds {len(ALL_CARDS)} cards, but this position needs {face_up + in_hands}: "
            f"{face_up} face up and {in_hands} in the hands."
        )
    return len(ALL_CARDS) - face_up - in_hands


def _check_last_round_is_not_due(collected: tuple[Cards, ...], deck_size: int) -> None:
    remedy = "so the last round has begun. Say how many plays are left in it."
    if not deck_size:
        raise invalid(f"No card is left for the deck, {remedy}")
    for seat, pile in enumerate(collected):
        if has_every_color(pile):
            raise invalid(f"Seat {seat} has collected all six colours, {remedy}")
