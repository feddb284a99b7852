"""Notices to the operator's webhook."""

import threading
from base64 import b64encode

import pytest
from standardwebhooks import Webhook

from tests.support.playing import open_table, play_my_seat, play_on
from tests.support.service import Service, run
from tests.support.waiting import eventually
from tests.support.web import web_server

pytestmark = pytest.mark.slow

SECRET = "whsec_" + b64encode(b"a secret that is long enough").decode()


class Receiver:
    """Checks each signature with Standard Webhooks' own library."""

    def __init__(self):
        self.attempts, self.taken, self.status = [], {}, 200
        self.is_awake = threading.Event()
        self.is_awake.set()

    def answer(self, headers, body):
        event, status = Webhook(SECRET).verify(body, headers), self.status
        self.attempts.append(headers["webhook-id"])
        self.is_awake.wait()
        if status == 200:
            self.taken[headers["webhook-id"]] = event
        return status, b""

    def told(self, game):
        return [
            (event["type"], event["data"]["playerId"])
            for event in list(self.taken.values())
            if event["data"]["gameId"] == game["id"]
        ]


@pytest.fixture(scope="module")
def hooked(tmp_path_factory):
    receiver = Receiver()
    with web_server(receiver.answer) as url:
        flags = ["--webhook-url", url, "--webhook-secret", SECRET, "--bot-think-ms", 1]
        with Service(tmp_path_factory.mktemp("hooked"), *flags, workers=1) as service:
            yield receiver, service.once_ready()
            receiver.is_awake.set()
    assert "Traceback" not in service.log


def test_a_challenge_each_turn_and_the_end_are_told(hooked):
    receiver, service = hooked
    ada, ben = service.guests(2)
    game = open_table(ada, "Carcassonne", {"tiles": ["E", "U"]})
    ada.do("Challenge", gameId=game["id"], playerId=ben.id)
    ben.do("AnswerChallenge", gameId=game["id"], accept=True)
    play_on([ada, ben], game)
    eventually(lambda: len(receiver.told(game)) == 5)
    assert sorted(receiver.told(game)) == sorted(
        [
            ("game.challenged", ben.id),
            *(
                (kind, who.id)
                for kind in ("game.your_turn", "game.game_over")
                for who in (ada, ben)
            ),
        ]
    )


def test_a_notice_that_was_not_taken_comes_again_under_the_same_id(hooked):
    receiver, service = hooked
    receiver.status, ada = 500, service.guest()
    game = ada.do("AddBot", gameId=open_table(ada)["id"])
    [first] = eventually(lambda: [each for each in receiver.attempts if game["id"] in each])
    receiver.status = 200
    eventually(lambda: first in receiver.taken)
    assert receiver.attempts.count(first) >= 2


def test_a_receiver_that_hangs_delays_no_game(hooked):
    receiver, service = hooked
    receiver.is_awake.clear()
    ada = service.guest()
    game = ada.do("AddBot", gameId=open_table(ada, "Carcassonne", {"tiles": ["U"] * 6})["id"])
    assert play_my_seat(ada, game)["status"] == "FINISHED"
    assert receiver.told(game) == []
    receiver.is_awake.set()
    eventually(lambda: len(receiver.told(game)) == 4)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--webhook-url", "http://127.0.0.1:1/"], "--webhook-secret"),
        (["--webhook-url", "file:///x", "--webhook-secret", SECRET], "https://"),
        (["--webhook-secret", "short"], "random bytes"),
        (["--jwt-issuer", "me"], "--jwks-url"),
        (["--abandon-after", "7"], "unit"),
    ],
)
def test_settings_that_cannot_work_are_refused_at_the_start(flags, said, tmp_path):
    result = run("serve", "--port", 0, "--data-dir", tmp_path, *flags)
    assert result.returncode == 2
    assert said in result.stderr
