"""The rules of Parade, from the deal to the discard."""

import pytest

from meeplehall.games.parade import ALL_CARDS, RULES, DiscardCards, PlayCard
from meeplehall.games.parade.events import (
    CardPlayed,
    CardsDiscarded,
    CardsKept,
    DiscardsRevealed,
    Ending,
    HandDealt,
    LastRoundStarted,
    ParadeDealt,
)
from meeplehall.games.protocol import Phase, Turn
from tests.rules.refusing import illegal, invalid, not_your_turn, wrong_phase
from tests.rules.tables import Parade, cards

FIVE_COLOURS = "red 9, blue 9, purple 9, green 9, grey 9"


def taken(line, played):
    game = Parade.midway(hands=[played, ""], line=line, deck="orange 10")
    game.play(played)
    return game.state.collected[0]


def at_the_discard():
    hands = ["red 4, red 3, red 2, red 1", "blue 1, blue 2, blue 3, blue 4"]
    return Parade.midway(hands=hands, line="grey 5", plays_left=0)


# The deal


def test_two_to_six_play():
    assert list(RULES.seats) == [2, 3, 4, 5, 6]


def test_the_box_holds_six_colours_from_0_to_10():
    colours = ["red", "blue", "purple", "green", "grey", "orange"]
    box = [f"{colour} {value}" for colour in colours for value in range(11)]
    assert sorted(map(str, ALL_CARDS)) == sorted(box)


@pytest.mark.parametrize(("seats", "face_down"), [(2, 50), (3, 45), (4, 40), (5, 35), (6, 30)])
def test_five_cards_go_to_each_player_and_six_to_the_parade(seats, face_down):
    view = Parade(seats).view()
    assert (view.hand_sizes, len(view.parade), view.deck_size) == ((5,) * seats, 6, face_down)


def test_each_game_is_shuffled_anew():
    assert Parade(seed=1).state.deck != Parade(seed=2).state.deck


def test_a_preset_deck_is_dealt_from_seat_0_whoever_moves_first():
    game = Parade(deck=ALL_CARDS, first_seat=1)
    assert game.state.hands == (ALL_CARDS[:5], ALL_CARDS[5:10])
    assert (game.state.parade, game.state.deck) == (ALL_CARDS[10:16], ALL_CARDS[16:])
    assert game.turn == Turn(Phase.PLAY_CARD, (1,))


@pytest.mark.parametrize(
    ("deck", "words"),
    [
        ((), "lists all 66 cards. This one has 0"),
        (ALL_CARDS[1:], "the first that it lacks is the red 0"),
        (ALL_CARDS[1:] + cards("red 1"), "The red 1 is given twice"),
        (ALL_CARDS + cards("red 11"), "There is no red 11"),
    ],
)
def test_a_preset_deck_has_every_card_once(deck, words):
    with invalid(words):
        Parade(deck=deck)


# A turn


def test_a_turn_is_to_play_take_and_draw():
    game = Parade.midway(hands=["red 1, blue 5", ""], line="red 8, grey 9", deck="green 2, green 3")
    game.play("red 1")
    assert game.state.parade == cards("grey 9, red 1")
    assert game.state.collected == (cards("red 8"), ())
    assert game.state.hands[0] == cards("blue 5, green 2")
    assert game.state.deck == cards("green 3")


def test_turns_go_round_the_table():
    game, movers = Parade(3, first_seat=1), []
    for _ in range(4):
        movers += game.turn.seats
        game.move(game.legal_moves()[0])
    assert movers == [1, 2, 0, 1]


def test_a_card_protects_as_many_cards_as_its_value():
    assert taken("red 7, red 8, red 9", played="red 2") == cards("red 7")


@pytest.mark.parametrize("played", ["red 3", "red 4", "red 10"])
def test_a_card_as_high_as_the_parade_is_long_takes_nothing(played):
    assert taken("red 0, red 1, red 2", played) == ()


def test_older_cards_of_the_same_colour_leave_however_high():
    assert taken("red 10, blue 10, grey 5", played="red 1") == cards("red 10")


def test_older_cards_of_the_same_value_or_less_leave_whatever_their_colour():
    line = "blue 1, green 2, grey 3, orange 8, orange 9"
    assert taken(line, played="red 2") == cards("blue 1, green 2")


def test_a_0_protects_nothing_and_takes_its_colour_and_other_zeros():
    assert taken("blue 0, blue 1, red 9", played="red 0") == cards("blue 0, red 9")


def test_the_cards_that_stay_close_up_in_order():
    line = "green 0, blue 9, green 7, red 3, grey 1, green 5, red 2"
    game = Parade.midway(hands=["green 3", ""], line=line, deck="orange 10")
    game.play("green 3")
    assert game.state.collected[0] == cards("green 0, green 7, red 3")
    assert game.state.parade == cards("blue 9, grey 1, green 5, red 2, green 3")


def test_any_card_in_hand_may_be_played_but_only_by_the_mover():
    game = Parade.midway(hands=["red 1, blue 5", "grey 2"], deck="orange 10")
    assert game.legal_moves(0) == [PlayCard(card) for card in cards("red 1, blue 5")]
    assert game.legal_moves(1) == []
    assert RULES.legal_moves(game.view(None)) == []
    with not_your_turn("You are in seat 1; the game waits for seat 0 to play a card."):
        game.play("grey 2", seat=1)


@pytest.mark.parametrize("card", ["grey 2", "orange 10"], ids=["another's", "in the deck"])
def test_a_card_must_come_from_the_hand_and_the_refusal_does_not_say_where_it_is(card):
    game = Parade.midway(hands=["red 1, blue 5", "grey 2"], deck="orange 10")
    with illegal(f"The {card} is not in your hand: red 1, blue 5."):
        game.play(card)


@pytest.mark.parametrize("card", ["red 11", "red -1"])
def test_a_card_that_does_not_exist_is_invalid(card):
    with invalid(f"There is no {card}: values run from 0 to 10."):
        Parade().play(card)


# The last round


def test_the_last_round_begins_when_the_last_card_is_drawn():
    game = Parade.midway(hands=["red 5", "blue 5", "grey 5"], deck="green 1, green 2")
    game.play("red 5")
    assert game.state.plays_left is None
    game.play("blue 5")
    assert game.state.hands[1] == cards("green 2")
    assert game.seen(LastRoundStarted) == [LastRoundStarted(1, Ending.DECK_EMPTY, plays=3)]


def test_the_last_round_begins_when_the_mover_has_collected_six_colours_and_drawn():
    game = Parade.midway(
        hands=["orange 0", ""],
        line="orange 9",
        deck="green 1, green 2",
        collected=[FIVE_COLOURS, ""],
    )
    game.play("orange 0")
    assert game.state.hands[0] == cards("green 1")
    assert game.seen(LastRoundStarted) == [LastRoundStarted(0, Ending.SIX_COLORS, plays=2)]


def test_a_sixth_colour_in_hand_does_not_begin_the_last_round():
    game = Parade.midway(
        hands=["red 5, orange 5", ""], deck="green 1, green 2", collected=[FIVE_COLOURS, ""]
    )
    game.play("red 5")
    assert game.state.plays_left is None


def test_in_the_last_round_everyone_plays_once_more_without_drawing():
    game = Parade.midway(
        hands=["orange 0", "blue 5, blue 6", "grey 5, grey 6"],
        line="orange 9",
        deck="green 1, green 2, green 3",
        collected=[FIVE_COLOURS, "", ""],
    )
    game.play("orange 0")
    game.play("blue 5", seat=1)
    game.play("grey 5", seat=2)
    game.play("green 1", seat=0)
    assert game.state.hands == ((), cards("blue 6"), cards("grey 6"))
    assert game.state.deck == cards("green 2, green 3")
    assert game.turn == Turn(Phase.DISCARD_CARDS, (0, 1, 2))


def test_nothing_restarts_the_last_round():
    game = Parade.midway(
        hands=["red 5", "orange 0"], line="orange 9", deck="green 5", collected=["", FIVE_COLOURS]
    )
    game.play("red 5")  # The deck runs out.
    game.play("orange 0")  # Seat 1 takes its sixth colour.
    game.play("green 5")
    assert len(game.seen(LastRoundStarted)) == 1
    assert game.turn.phase is Phase.DISCARD_CARDS


def test_both_endings_in_one_turn_make_one_last_round():
    game = Parade.midway(
        hands=["orange 0", ""], line="orange 9", deck="green 1", collected=[FIVE_COLOURS, ""]
    )
    game.play("orange 0")
    assert game.seen(LastRoundStarted) == [LastRoundStarted(0, Ending.SIX_COLORS, plays=2)]


# The discard


def test_each_player_discards_two_cards_and_collects_the_other_two_in_any_order_of_seats():
    game = at_the_discard()
    game.discard("blue 4, blue 1", seat=1)
    assert game.turn == Turn(Phase.DISCARD_CARDS, (0,))
    game.discard("red 3, red 4", seat=0)
    assert game.state.collected == (cards("red 1, red 2"), cards("blue 2, blue 3"))
    assert game.state.hands == ((), ())
    assert game.turn is None


def test_any_two_of_the_four_cards_may_be_discarded():
    moves = at_the_discard().legal_moves(1)
    assert len({frozenset(move.cards) for move in moves}) == len(moves) == 6
    assert DiscardCards(cards("blue 2, blue 4")) in moves


@pytest.mark.parametrize(
    ("pair", "refusal"),
    [
        ("", invalid("Discard exactly two cards, not 0.")),
        ("red 1", invalid("Discard exactly two cards, not 1.")),
        ("red 1, red 2, red 3", invalid("Discard exactly two cards, not 3.")),
        ("red 1, red 1", invalid("The red 1 is given twice")),
        ("red 1, blue 1", illegal("The blue 1 is not in your hand")),
    ],
)
def test_a_discard_is_two_different_cards_from_the_hand(pair, refusal):
    with refusal:
        at_the_discard().discard(pair)


def test_a_discard_is_final():
    game = at_the_discard()
    game.discard("red 1, red 2", seat=0)
    with not_your_turn("the game waits for seat 1 to discard two cards"):
        game.discard("red 3, red 4", seat=0)


def test_plays_and_discards_each_have_their_time():
    with wrong_phase("It is time to play a card, not to discard two cards."):
        Parade(deck=ALL_CARDS).discard("red 0, red 1")
    with wrong_phase("It is time to discard two cards, not to play a card."):
        at_the_discard().play("red 1")


def test_no_move_follows_the_last_discard():
    game = at_the_discard()
    game.discard("red 1, red 2")
    game.discard("blue 1, blue 2")
    with wrong_phase("The last move of this game has been made."):
        game.play("red 3")


# Secrets


def test_a_hand_is_shown_to_its_holder_alone():
    game = Parade(deck=ALL_CARDS)
    assert game.seen(by=1) == [
        HandDealt(0, hand_size=5, hand=None),
        HandDealt(1, hand_size=5, hand=ALL_CARDS[5:10]),
        ParadeDealt(None, parade=ALL_CARDS[10:16], deck_size=50),
    ]
    assert [deal.hand for deal in game.seen(HandDealt, by=None)] == [None, None]
    assert (game.view(1).hand, game.view(None).hand) == (ALL_CARDS[5:10], ())


def test_a_drawn_card_is_shown_to_the_mover_alone():
    game = Parade.midway(hands=["red 0", ""], line="red 8", deck="green 2, green 3")
    game.play("red 0")
    [played], [drawn] = cards("red 0"), cards("green 2")
    assert game.seen(by=0) == [CardPlayed(0, played, cards("red 8"), deck_size=1, drawn=drawn)]
    in_the_open = [CardPlayed(0, played, cards("red 8"), deck_size=1, drawn=None)]
    assert game.seen(by=1) == game.seen(by=None) == in_the_open


@pytest.mark.parametrize("viewer", [1, None])
def test_nobody_sees_a_choice_until_all_have_chosen(viewer):
    one, other = at_the_discard(), at_the_discard()
    one.discard("red 1, red 2", seat=0)
    other.discard("red 3, red 4", seat=0)
    assert one.view(viewer) == other.view(viewer)
    assert one.seen(by=viewer) == other.seen(by=viewer) == [CardsDiscarded(0, discarded=None)]


def test_discards_stay_hidden_until_the_game_is_scored():
    game = at_the_discard()
    game.discard("red 3, red 4")
    game.discard("blue 3, blue 4")
    assert game.seen(by=1) == [
        CardsDiscarded(0, discarded=None),
        CardsDiscarded(1, discarded=cards("blue 3, blue 4")),
        CardsKept(0, cards("red 1, red 2")),  # Sorted: the order of a hand tells of its draws.
        CardsKept(1, cards("blue 1, blue 2")),
    ]
    assert (game.view(1).discards, game.view(None).discards) == (cards("blue 3, blue 4"), ())
    assert game.outcome.events == (
        DiscardsRevealed(0, cards("red 3, red 4")),
        DiscardsRevealed(1, cards("blue 3, blue 4")),
    )
