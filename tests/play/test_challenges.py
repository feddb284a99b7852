"""Holding a seat for one player."""

import pytest

from tests.support.playing import open_table


def challenged_table(host, player, **table):
    return host.do("Challenge", gameId=open_table(host, **table)["id"], playerId=player.id)


def test_a_challenge_is_heard_of_now_or_on_connecting_later(idle):
    host, ben = idle.guests(2)
    earlier = challenged_table(host, ben)
    with ben.socket() as socket:
        notices = socket.subscribe("MyChallenges")
        table = next(notices)["game"]
        assert (table["id"], table["seats"][0]["player"]) == (earlier["id"], host.player)
        assert (table["inviteCode"], table["challenged"]) == (None, [ben.player])
        later = challenged_table(host, ben)
        assert next(notices)["game"]["id"] == later["id"]
    assert {game["id"] for game in ben.all_of("OpenChallenges")} == {earlier["id"], later["id"]}
    assert host.all_of("OpenChallenges") == []


def test_accepting_takes_the_seat_that_nobody_else_could(idle):
    host, ben, cy = idle.guests(3)
    game = challenged_table(host, ben)
    assert cy.refused("JoinGame", inviteCode=game["inviteCode"]) == "GAME_FULL"
    assert host.refused("AddBot", gameId=game["id"]) == "GAME_FULL"
    assert cy.refused("AnswerChallenge", gameId=game["id"], accept=True) == "NOT_FOUND"
    game = ben.do("AnswerChallenge", gameId=game["id"], accept=True)
    assert (game["status"], game["mySeat"], game["challenged"]) == ("PLAYING", 1, [])


def test_the_invite_code_also_takes_ones_own_held_seat(idle):
    host, ben = idle.guests(2)
    game = ben.do("JoinGame", inviteCode=challenged_table(host, ben)["inviteCode"])
    assert (game["status"], game["challenged"]) == ("PLAYING", [])


def test_declining_frees_the_seat_and_may_be_retried(idle):
    host, ben, cy = idle.guests(3)
    game = challenged_table(host, ben)
    for _ in range(2):
        assert ben.do("AnswerChallenge", gameId=game["id"], accept=False, requestId="no") is None
    assert ben.refused("AnswerChallenge", gameId=game["id"], accept=True) == "NOT_FOUND"
    assert cy.do("JoinGame", inviteCode=game["inviteCode"])["status"] == "PLAYING"


def test_a_challenge_ends_when_it_is_withdrawn_or_the_game_starts(idle):
    host, ben, cy = idle.guests(3)
    game = challenged_table(host, ben, seats=4)
    host.do("Challenge", gameId=game["id"], playerId=cy.id)
    withdrawn = host.do("WithdrawChallenge", gameId=game["id"], playerId=ben.id)
    assert withdrawn["challenged"] == [cy.player]
    host.do("AddBot", gameId=game["id"])
    assert host.do("StartGame", gameId=game["id"])["challenged"] == []
    for late in (ben, cy):
        assert late.refused("AnswerChallenge", gameId=game["id"], accept=True) == "NOT_FOUND"
        with late.socket() as socket:
            notices, fresh = socket.subscribe("MyChallenges"), challenged_table(host, late)
            assert next(notices)["game"]["id"] == fresh["id"]


def test_only_the_host_challenges_and_only_someone_new(idle):
    host, ben, cy = idle.guests(3)
    game = challenged_table(host, ben, seats=4)
    cy.do("JoinGame", inviteCode=game["inviteCode"])
    assert cy.refused("Challenge", gameId=game["id"], playerId=idle.guest().id) == "FORBIDDEN"
    assert cy.refused("WithdrawChallenge", gameId=game["id"], playerId=ben.id) == "FORBIDDEN"
    for player in (host, ben, cy):
        assert host.refused("Challenge", gameId=game["id"], playerId=player.id) == "INVALID_INPUT"
    for bot_id in ("bot_hard", "bot_skill_3"):
        error = host.ask("Challenge", gameId=game["id"], playerId=bot_id)["error"]
        assert error["code"] == "NOT_FOUND"
        assert "addBot" in error["message"]


def test_a_challenge_can_be_retried_after_its_player_is_gone(idle):
    host, ben = idle.guests(2)
    challenge = {"gameId": open_table(host)["id"], "playerId": ben.id, "requestId": "a"}
    host.do("Challenge", **challenge)
    ben.ok("DeleteAccount")
    assert host.do("Challenge", **challenge)["challenged"] == []


def test_three_noes_at_any_tables_stop_that_hosts_challenges_to_that_player(idle):
    host, ben, cy = idle.guests(3)
    for _ in range(3):
        challenge = {"gameId": open_table(host)["id"], "playerId": ben.id}
        host.do("Challenge", **challenge, requestId="a")
        for _ in range(2):  # A retry is not another no.
            ben.do("AnswerChallenge", gameId=challenge["gameId"], accept=False, requestId="no")
    host.do("Challenge", **challenge, requestId="a")
    error = host.ask("Challenge", gameId=open_table(host)["id"], playerId=ben.id)["error"]
    assert error["code"] == "RATE_LIMITED"
    assert (
        "3 of your challenges to that player were declined or withdrawn. Try again in 15 min"
        in error["message"]
    )
    for asker, asked in ((host, cy), (cy, ben), (ben, host)):
        assert challenged_table(asker, asked)["challenged"] == [asked.player]


@pytest.mark.parametrize("how", ["WithdrawChallenge", "CancelGame", "StartGame"])
def test_a_challenge_that_its_host_ends_counts_like_a_no(idle, how):
    host, ben = idle.guests(2)
    for _ in range(3):
        table = {"gameId": challenged_table(host, ben, seats=3)["id"]}
        host.do("AddBot", **table)
        host.do(how, **table, **{"playerId": ben.id} if how == "WithdrawChallenge" else {})
    table = open_table(host)
    assert host.refused("Challenge", gameId=table["id"], playerId=ben.id) == "RATE_LIMITED"


def test_a_yes_ends_the_count(idle):
    host, ben = idle.guests(2)
    for accept in (False, False, True, False, False, True):
        ben.ok("AnswerChallenge", gameId=challenged_table(host, ben)["id"], accept=accept)
