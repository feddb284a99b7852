"""Seating a bot, and asking for advice, by skill."""

import pytest

from tests.lobby.test_matchmaking import game_found
from tests.play.test_advice import CARCASSONNE, PARADE
from tests.support.playing import SHORT_PILE, once, open_table, play_my_seat


def test_a_bot_of_a_skill_has_a_name_and_the_nearest_level(idle):
    ada = idle.guest()
    table = open_table(ada, seats=5)
    for skill in (3, 3, 9, 10):
        game = ada.do("AddBot", gameId=table["id"], level="RANDOM", skill=skill)
    names = ada.ask("query ($id: ID!) { game(id: $id) { seats { name } } }", id=game["id"])["seats"]
    assert [seat["name"] for seat in names[1:]] == [
        "Skill 3 bot 1",
        "Skill 3 bot 2",
        "Skill 9 bot",
        "Skill 10 bot",
    ]
    bots = [(seat["player"]["botSkill"], seat["player"]["botLevel"]) for seat in game["seats"]]
    assert bots == [(None, None), (3, "EASY"), (3, "EASY"), (9, "MEDIUM"), (10, "HARD")]


@pytest.mark.parametrize("skill", [0, 11, -1])
def test_a_skill_out_of_range_is_refused_with_the_range(idle, skill):
    ada = idle.guest()
    payloads = [
        ada.ask("AddBot", gameId=open_table(ada)["id"], skill=skill),
        ada.ask("AdviseParade", position=PARADE, skill=skill),
        ada.ask("AdviseCarcassonne", position=CARCASSONNE, skill=skill),
        ada.ask("QueueForParade", wish={"botSkill": skill}),
    ]
    assert {each["error"]["message"] for each in payloads} == {
        f"A skill is from 1 to 10, not {skill}."
    }


def test_a_request_id_stands_for_one_skill(idle):
    ada = idle.guest()
    asked = {"gameId": open_table(ada, seats=4)["id"], "requestId": "once"}
    for _ in range(2):
        assert len(ada.do("AddBot", skill=2, **asked)["seats"]) == 2
    assert ada.refused("AddBot", skill=3, **asked) == "INVALID_INPUT"


def test_matchmaking_fills_a_table_with_bots_of_the_skill_asked_for(idle):
    ada = idle.guest()
    ada.ok("QueueForParade", wish={"turnSeconds": 1044, "botsAfterSeconds": 0, "botSkill": 6})
    assert [seat["player"]["id"] for seat in game_found(ada)["seats"]] == [ada.id, "bot_skill_6"]


def test_a_rematch_keeps_the_skill(service):
    ada = service.guest()
    table = open_table(ada, "Carcassonne", {"tiles": SHORT_PILE})
    play_my_seat(ada, ada.do("AddBot", gameId=table["id"], skill=2))
    once(ada, table, status="FINISHED")
    seats = ada.do("Rematch", gameId=table["id"])["seats"]
    assert [seat["player"]["botSkill"] for seat in seats] == [None, 2]


def test_advice_of_a_low_skill_varies_and_that_of_a_high_one_does_not(service):
    def choices(skill):
        answers = (
            service.guest().ok("AdviseParade", position=PARADE, skill=skill) for _ in range(40)
        )
        return {str(answer["moves"][0]["cards"]) for answer in answers}

    assert len(choices(1)) > len(choices(9)) == 1
