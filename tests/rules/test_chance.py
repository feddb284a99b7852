"""Shuffles and lots. Stored games replay through them, so the pinned answers must never change."""

import hmac
from collections import Counter

from meeplehall.games import carcassonne, parade
from meeplehall.games.chance import Chance

SECRET = bytes(range(32))


def chi_square(counts, outcomes):
    expected = counts.total() / outcomes
    assert len(counts) == outcomes
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_the_draws_are_hmac_sha256_of_the_purpose_and_a_counter():
    chance = Chance(SECRET, "deal")
    for message in (b"deal:0", b"deal:1", b"deal:2"):
        assert chance.below(2**64) == int(hmac.new(SECRET, message, "sha256").hexdigest()[:16], 16)


def test_a_secret_always_gives_the_same_shuffle():
    assert Chance(SECRET, "deal").shuffled(range(10)) == (3, 8, 0, 5, 7, 2, 4, 9, 1, 6)


def test_a_secret_always_gives_the_same_parade_deck():
    state = parade.RULES.start(parade.Options(), 2, 0, Chance(SECRET, "deal")).state
    dealt = (*state.hands[0], *state.hands[1], *state.parade, *state.deck)
    assert " ".join(f"{card.color[:4].lower()}{card.value}" for card in dealt) == (
        "gree7 oran1 red2 blue0 gree2 oran0 purp7 purp1 grey1 blue2 red1 purp3 oran5 red8 gree6 "
        "purp0 gree1 gree4 gree8 purp5 gree9 red9 grey2 grey0 purp10 gree5 purp2 blue4 blue9 "
        "blue1 grey3 grey6 gree3 blue7 oran7 oran3 oran2 red6 blue10 purp4 blue8 grey8 oran6 "
        "oran4 red5 red0 red7 purp9 grey4 grey7 oran8 purp6 blue6 grey9 red10 oran9 gree10 grey5 "
        "gree0 oran10 red3 blue5 red4 grey10 purp8 blue3"
    )


def test_a_secret_always_gives_the_same_carcassonne_piles():
    def pile(river):
        options = carcassonne.Options(carcassonne.Variant(river=river))
        state = carcassonne.RULES.start(options, 2, 0, Chance(SECRET, "deal")).state
        return " ".join([state.position.drawn, *state.pile])

    assert pile(river=False) == (
        "Ug D R D T N U U Ig D U J P L E S Hg G L V V Vg S K Rg N L Ng O U Eg U K V B F C I P H E "
        "W K A P F A H B B X V Q V Mg O M V J W V B J R V W U W E E U"
    )
    assert pile(river=True) == (
        "RE RJg RB RG RI RD RF RK RC RH RL U W F D X W B E P H M U J J Q Vg O S Ug K E U A K F W "
        "G V S I U W U L N J N L E O H A V P D Ig B V E B Mg C Ng V R Rg T L U D V V U Eg V Hg V "
        "B K R P"
    )


def test_another_secret_or_purpose_gives_another_shuffle():
    chances = [Chance(SECRET, "deal"), Chance(SECRET, "lot"), Chance(SECRET[::-1], "deal")]
    assert len({chance.shuffled(range(20)) for chance in chances}) == 3


def test_every_order_is_as_likely_as_the_next():
    orders = Counter(Chance(str(n).encode(), "deal").shuffled("abcd") for n in range(6000))
    assert chi_square(orders, outcomes=24) < 49.7  # The 99.9th percentile.


def test_a_lot_is_even_also_where_a_plain_remainder_would_favour_low_numbers():
    chance, third = Chance(SECRET, "lot"), 2**62
    thirds = Counter(chance.below(3 * third) // third for _ in range(3000))
    assert chi_square(thirds, outcomes=3) < 13.8  # The 99.9th percentile.
