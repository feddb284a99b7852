"""Who may have how much advice, and what a hang-up cancels."""

import json
import socket
from contextlib import ExitStack, contextmanager
from functools import partial

import pytest

from meeplehall.games.plans import BotLevel
from meeplehall.tables.questions import Appraise, Rank
from tests.play.test_advice import PARADE
from tests.support.operations import text_of
from tests.support.people import Person
from tests.support.playing import SHORT_PILE, once, play_on, start_game
from tests.support.service import Site
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

BEFORE_GIVING_UP = 20
"""Unanswered advice ends by itself after 36 seconds."""

TWO_REVIEWS = """query($gameId: ID!) {
  one: reviewCarcassonne(gameId: $gameId) { error { code } }
  two: reviewCarcassonne(gameId: $gameId) { error { code } }
}"""


@pytest.fixture(scope="module")
def stalled(idle, tmp_path_factory):
    """An API whose worker has gone, with its lease left behind, and a finished game."""
    site = Site(tmp_path_factory.mktemp("stalled"), idle.redis_url, "stalled")
    with site.redis, site.api() as api:
        with site.worker():
            game = finished_game(api)
        for lease in "advising", "serving-all-queues":
            site.redis.persist(f"stalled:{lease}")
        yield site, api, game
    assert "Traceback" not in api.log


def finished_game(api):
    people = api.guests(2)
    game = start_game(people, "Carcassonne", {"tiles": SHORT_PILE}, visibility="PUBLIC")
    return once(people[0], play_on(people, game), status="FINISHED")


def bot_of(owner):
    return Person.of(owner.service, owner.ok("CreateBot", name="Robo"))


def open_work(site):
    """The questions that wait, and the slots that are taken."""
    slots = sum(map(site.redis.zcard, site.redis.keys(f"{site.prefix}:questions*")))
    return len(site.redis.keys(f"{site.prefix}:question:*")), slots


@contextmanager
def posted(person, operation, accept="application/json", **variables):
    """Sends a request, and hangs up at the end of the block."""
    body = json.dumps({"query": text_of(operation), "variables": variables})
    head = (
        f"POST /graphql HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer {person.token}\r\n"
        f"Accept: {accept}\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    )
    with socket.create_connection(("127.0.0.1", person.service.port)) as connection:
        connection.sendall(f"{head}\r\n\r\n{body}".encode())
        yield


@pytest.mark.parametrize(
    ("operation", "count"), [("ReviewCarcassonne", 1), (TWO_REVIEWS, 2)], ids=["one", "two"]
)
@pytest.mark.parametrize("accept", ["application/json", "text/event-stream"])
def test_closing_an_http_connection_cancels_its_advice(stalled, accept, operation, count):
    site, api, game = stalled
    with posted(api.guest(), operation, accept, gameId=game["id"]):
        eventually(lambda: open_work(site) == (count, count))
    eventually(lambda: open_work(site) == (0, 0), BEFORE_GIVING_UP)


def test_a_hang_up_takes_its_job_off_the_queue(stalled):
    """Or such jobs would pile up without bound, ahead of those that someone waits for."""
    site, api, game = stalled
    ada = api.guest()
    for queue, operation, variables in [
        ("advice", "ReviewCarcassonne", {"gameId": game["id"]}),
        ("hints", "AdviseParade", {"position": PARADE}),
    ]:
        with posted(ada, operation, **variables):
            eventually(lambda: open_work(site) == (1, 1))
            job = eventually(partial(site.queued, queue))[-1]
        eventually(lambda: open_work(site) == (0, 0))
        assert site.queued(queue) == []
        assert not site.redis.exists(f"rq:job:{job}")


@pytest.mark.parametrize("message", ["complete", "stop", None])
def test_ending_an_operation_or_closing_its_websocket_cancels_its_advice(stalled, message):
    site, api, game = stalled
    with api.guest().socket(legacy=message == "stop") as websocket:
        websocket.subscribe(TWO_REVIEWS, gameId=game["id"])
        eventually(lambda: open_work(site) == (2, 2))
        if message:
            websocket._socket.send(json.dumps({"id": "0", "type": message}))
        else:
            websocket._socket.close()
        eventually(lambda: open_work(site) == (0, 0), BEFORE_GIVING_UP)


@pytest.mark.parametrize("accept", ["application/json", "text/event-stream"])
def test_closing_an_http_connection_does_not_cancel_its_mutation(stalled, accept):
    site, api, _ = stalled
    ada = api.guest()
    creations = " ".join(f"t{n}: createParadeGame {{ game {{ id }} }}" for n in range(40))
    with posted(ada, f"mutation {{ {creations} }}", accept):
        eventually(lambda: site.redis.exists(f"stalled:games:{ada.id}"))
    eventually(lambda: site.redis.zcard(f"stalled:games:{ada.id}") == 40)


def test_bots_use_their_owners_slots_and_reviews_leave_hints_theirs(stalled):
    site, api, game = stalled
    ada, *others = api.guests(4)
    bots = [bot_of(ada) for _ in range(4)]
    with ExitStack() as requests:
        for caller in [ada, *bots[:3], *others * 4]:
            requests.enter_context(posted(caller, "ReviewCarcassonne", gameId=game["id"]))
        eventually(lambda: open_work(site) == (16, 16))
        for caller, cause in (bots[3], "You have 4 requests"), (api.guest(), "is full"):
            error = caller.ask("ReviewCarcassonne", gameId=game["id"])["error"]
            assert error["code"] == "RATE_LIMITED"
            assert cause in error["message"]

        requests.enter_context(posted(ada, "HintParade", gameId=start_game([ada, bots[0]])["id"]))
        eventually(lambda: len(site.queued("hints")) == 1)
    eventually(lambda: open_work(site) == (0, 0))


def test_a_review_that_has_begun_is_finished_and_uses_up_its_owners_time(site):
    with site.api("--limit", "advice_seconds=1") as api, site.worker():
        game, ada = finished_game(api), api.guest()
        review = partial(bot_of(ada).ask, "ReviewCarcassonne", gameId=game["id"])
        answers = [review(thinkMs=500)]
        while not answers[-1]["error"]:
            answers.append(review(thinkMs=500 - len(answers)))  # Not one that is kept.
            assert len(answers) < 200
        assert all(len(answer["turns"]) == len(SHORT_PILE) for answer in answers[:-1])
        assert "The limit is 1 seconds of thinking" in answers[-1]["error"]["message"]
        assert ada.refused("AdviseParade", position=PARADE) == "RATE_LIMITED"
        assert api.guest().ok("AdviseParade", position=PARADE, thinkMs=1)["moves"]


def test_the_shortest_search_counts_as_much_as_a_level_that_does_not_search():
    least = Rank(None, BotLevel.MEDIUM, 500).most_ms
    assert Rank(None, BotLevel.HARD, 1).most_ms == least == 5
    assert Appraise(((None, ()),) * 10, 1).most_ms == 10 * least
