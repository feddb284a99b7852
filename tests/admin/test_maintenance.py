"""The announcement, and the pause. tests/tables has the arithmetic of a clock in a pause."""

import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.conftest import check_log
from tests.support.operator import ADMIN_TOKEN, Operator
from tests.support.playing import make_a_move, once, open_table, start_game
from tests.support.service import Service, run
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

STATE = "{ maintenance { isPaused announcement { text } } }"
UPDATES = "subscription { maintenanceUpdates { isPaused announcement { text } } }"
BANKS = "query($id: ID!) { game(id: $id) { seats { bankSecondsLeft } } }"
RECORD = Path(__file__).parent.parent / "practice" / "released_record.json"
FLAGS = "--admin-token", ADMIN_TOKEN


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    """Its own, as a pause gives every running clock a new version."""
    with Service(tmp_path_factory.mktemp("pausing"), *FLAGS) as service:
        yield service
    check_log(service.log)


def command(api, *words):
    return Operator(api).runs("maintenance", *words, "--reason", "An upgrade")


@contextmanager
def paused(api):
    command(api, "pause")
    try:
        yield
    finally:
        command(api, "resume")


def deadline(game):
    return datetime.fromisoformat(game["deadline"])


def sleep_past_deadline(game):
    time.sleep(max(0, (deadline(game) - datetime.now(UTC)).total_seconds()) + 0.7)


def test_clients_follow_the_announcement_and_the_pause(api):
    visitor, said = api.anonymous(), {"text": "Back at <b>ten</b>."}
    with visitor.socket() as socket:
        updates = socket.subscribe(UPDATES)
        assert next(updates) == {"isPaused": False, "announcement": None}
        command(api, "announce", " Back at\n<b>ten</b>. ")
        assert next(updates) == visitor.ask(STATE) == {"isPaused": False, "announcement": said}
        with paused(api):
            assert next(updates) == {"isPaused": True, "announcement": said}
            assert Operator(api).runs("maintenance", "show")["pausedSince"]
            assert api.metrics()["paused",] == 1
        assert next(updates) == {"isPaused": False, "announcement": said}
        command(api, "withdraw")
        assert next(updates) == {"isPaused": False, "announcement": None}
    log = Operator(api).runs("audit", "--first", 4)
    assert [(entry["action"], entry["detail"]) for entry in log] == [
        ("withdrawAnnouncement", None),
        ("resume", None),
        ("pause", None),
        ("announce", said["text"]),
    ]


def test_what_would_change_nothing_is_refused_and_not_logged(api):
    def refusal(*words):
        before = Operator(api).runs("audit")
        result = Operator(api).types("maintenance", *words, "--reason", "A slip")
        assert (result.exit_code, Operator(api).runs("audit")) == (1, before)
        return result.output

    assert "not paused" in refusal("resume")
    assert "no announcement" in refusal("withdraw")
    assert "visible character" in refusal("announce", " ")
    assert "500 characters" in refusal("announce", "x" * 501)
    with paused(api):
        assert "paused already" in refusal("pause")


def test_a_pause_closes_every_way_to_a_new_game(api):
    ada, ben, cy = api.guests(3)
    table, over = open_table(ada, seats=5), start_game([ada, ben])
    ben.do("JoinGame", inviteCode=table["inviteCode"])
    ada.do("Challenge", gameId=table["id"], playerId=cy.id)
    Operator(api).runs("games", "end", over["id"], "--reason", "For a rematch", "--yes")
    at_table, newcomer = {"gameId": table["id"]}, api.guest()
    ways = [
        (ada, "CreateParadeGame", {}),
        (ada, "CreateCarcassonneGame", {}),
        (ada, "CreateGameFromRecord", {"record": RECORD.read_text(), "turn": 1}),
        (ada, "Rematch", {"gameId": over["id"]}),
        (ada, "QueueForParade", {}),
        (ada, "Challenge", at_table | {"playerId": newcomer.id}),
        (newcomer, "JoinGame", {"inviteCode": table["inviteCode"]}),
        (cy, "AnswerChallenge", at_table | {"accept": True}),
        (ada, "AddBot", at_table),
    ]
    seated = open_table(ada, seats=4)
    ada.do("AddBot", gameId=seated["id"])
    ways += [(ada, each, {"gameId": seated["id"]}) for each in ("TakeAnotherSeat", "StartGame")]
    with paused(api):
        for person, operation, variables in ways:
            error = person.ask(operation, **variables)["error"]
            assert error["code"] == "UNAVAILABLE", operation
            assert "paused for maintenance" in error["message"]
        ben.do("LeaveGame", **at_table)
    for person, operation, variables in ways:
        person.ok(operation, **variables)
    ada.ok("LeaveQueue")


def test_a_retry_gets_its_first_answer_in_a_pause(api):
    ada = api.guest()
    table = ada.do("CreateParadeGame", table={"seats": 4}, requestId="open")
    with_bot = ada.do("AddBot", gameId=table["id"], requestId="bot")
    with paused(api):
        assert ada.do("CreateParadeGame", table={"seats": 4}, requestId="open") == with_bot
        assert ada.do("AddBot", gameId=table["id"], requestId="bot") == with_bot


def test_a_ticket_waits_for_the_end_of_the_pause(api):
    ada = api.guest()
    ada.ok("QueueForParade", wish={"botsAfterSeconds": 2})
    with paused(api):
        time.sleep(3)
        assert ada.ask("MyTicket")["status"] == "WAITING"
    eventually(lambda: ada.ask("MyTicket")["gameId"])


def test_clocks_stand_still_while_players_move_and_then_run_on(api):
    ada, ben = api.guests(2)
    banked, slow = start_game([ada, ben], bankSeconds=600), start_game([ada, ben], turnSeconds=600)
    left, played = (start_game([ada, ben], turnSeconds=3, onTimeout="FORFEIT") for _ in range(2))
    with paused(api):
        began = datetime.now(UTC)
        sleep_past_deadline(played)
        assert ben.refused("PlayCard", gameId=left["id"], card=left["myHand"][0]) == "NOT_YOUR_TURN"
        assert ada.look(left) == left
        for game in (played, banked):
            assert make_a_move(ada, game, expectedVersion=game["version"])["activeSeats"] == [1]
        length = datetime.now(UTC) - began
    spent = 600 - ada.ask(BANKS, id=banked["id"])["seats"][0]["bankSecondsLeft"]
    assert spent < (began - deadline(banked)).total_seconds() + 600 + 0.5
    eventually(lambda: deadline(ada.look(slow)) >= deadline(slow) + length)
    once(ada, left, status="SCORING")
    timed_out = ada.ask("query($id: ID!) { game(id: $id) { updatedAt } }", id=left["id"])
    assert datetime.fromisoformat(timed_out["updatedAt"]) >= deadline(left) + length


def test_a_ban_in_a_pause_charges_the_opponents_bank_none_of_it(api):
    ada, troll = api.guests(2)
    game = start_game([ada, troll], bankSeconds=600)
    with paused(api):
        began = datetime.now(UTC)
        time.sleep(1)
        Operator(api).runs("players", "ban", troll.id, "--reason", "Abuse")
    spent = 600 - ada.ask(BANKS, id=game["id"])["seats"][0]["bankSecondsLeft"]
    assert 0 < spent < (began - deadline(game)).total_seconds() + 600 + 0.5


def test_a_short_pause_is_given_back_too(api):
    ada, ben = api.guests(2)
    game = start_game([ada, ben], turnSeconds=600)
    with paused(api):
        time.sleep(0.2)
    eventually(lambda: deadline(ada.look(game)) >= deadline(game) + timedelta(seconds=0.2))


def test_a_pause_holds_on_every_process_and_outlasts_a_restart_and_a_restore(site, tmp_path):
    def run_on_the_store(name):
        where = "--redis-url", site.redis_url, "--key-prefix", site.prefix
        run(name, tmp_path / "backup", *where).check_returncode()

    with site.api(*FLAGS) as first, site.api() as second:
        ada, ben = second.guests(2)
        slow = start_game([ada, ben], turnSeconds=600)
        game = start_game([ada, ben], turnSeconds=3, onTimeout="FORFEIT")
        before = datetime.now(UTC)
        command(first, "pause")
        began = datetime.now(UTC)
        assert ada.refused("CreateParadeGame") == "UNAVAILABLE"
        sleep_past_deadline(game)
    run_on_the_store("backup")
    site.redis.delete(*site.redis.keys(f"{site.prefix}:*"))
    run_on_the_store("restore")
    with site.api(*FLAGS) as third:
        ada = ada.at(third)
        time.sleep(1)
        assert ada.refused("CreateParadeGame") == "UNAVAILABLE"
        assert ada.look(game) == game
        ended = datetime.now(UTC)
        command(third, "resume")
        after = datetime.now(UTC)
        gained = eventually(lambda: deadline(ada.look(slow)) - deadline(slow))
        assert ended - began <= gained <= after - before
        once(ada, game, status="SCORING")
