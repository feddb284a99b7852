"""How Parade is scored. Each argument of `scored` is one seat's collected cards."""

from meeplehall.games.parade import Color, ColorScore
from tests.rules.tables import Parade


def scored(*collected):
    return Parade.midway(hands=[""] * len(collected), collected=collected).outcome


def test_the_most_cards_of_a_colour_score_1_each_and_the_others_their_face_value():
    assert scored("red 8, red 9, red 10", "red 3, red 4", "red 5").scores == (3, 7, 5)


def test_a_0_scores_1_for_the_player_with_the_most():
    assert scored("red 0, red 9", "red 5", "").scores == (2, 5, 0)


def test_a_0_scores_nothing_for_the_others():
    assert scored("red 8, red 9", "red 0", "").scores == (2, 0, 0)


def test_with_three_players_a_single_card_can_be_the_most():
    assert scored("red 9", "", "").scores == (1, 0, 0)


def test_with_three_players_all_tied_leaders_have_the_most():
    assert scored("red 9, red 10", "red 7, red 8", "red 6").scores == (2, 2, 6)


def test_two_players_need_a_lead_of_two():
    assert scored("red 9, red 10", "").scores == (2, 0)
    assert scored("red 8, red 9, red 10", "red 5").scores == (3, 5)


def test_with_two_players_a_lead_of_one_or_a_tie_scores_face_values():
    assert scored("red 9", "").scores == (9, 0)
    assert scored("red 9, red 10", "red 5").scores == (19, 5)
    assert scored("red 9, red 10", "red 5, red 6").scores == (19, 11)


def test_the_lowest_score_wins():
    outcome = scored("red 9", "blue 1, blue 2, grey 3")
    assert (outcome.scores, outcome.winners) == ((9, 5), (1,))


def test_between_equal_scores_the_fewest_cards_win():
    outcome = scored("red 2, blue 3", "grey 5")
    assert (outcome.scores, outcome.ranks) == ((5, 5), (2, 1))


def test_a_tie_in_score_and_cards_is_shared():
    outcome = scored("red 9", "blue 1, grey 1", "green 4")
    assert (outcome.scores, outcome.ranks, outcome.winners) == ((1, 2, 1), (1, 3, 1), (0, 2))


def test_the_score_sheet_shows_each_colour_for_each_player():
    sheet = scored("red 8, red 9, blue 7", "blue 1, blue 2", "").sheet
    assert [[line.color for line in lines] for lines in sheet] == [list(Color)] * 3
    assert sheet[0][:3] == (
        ColorScore(Color.RED, card_count=2, has_most=True, points=2),
        ColorScore(Color.BLUE, card_count=1, has_most=False, points=7),
        ColorScore(Color.PURPLE, card_count=0, has_most=False, points=0),
    )
