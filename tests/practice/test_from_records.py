"""Games that start from a turn of a record."""

import json
import sys
from copy import deepcopy
from itertools import islice

import jsonschema
import pytest

from tests.play.mirror import Mirror
from tests.play.test_records import ALL_ON, replay
from tests.practice.seats import at, fill, view
from tests.support.operations import ROOT
from tests.support.playing import make_a_move, once, play_my_seat, play_on, start_game
from tests.support.service import Process
from tests.support.waiting import eventually

CREATE = "CreateGameFromRecord"
POSITION = """phase activeSeats myHand parade deckSize playsLeft legalPlays legalDiscards
    rules board drawnTile tilesLeft discardedTiles legalPlacements"""


@pytest.fixture(scope="module")
def played(service):
    """For each kind: the people, the record, and the version before each turn."""
    games = {}
    for kind, rules in (("Parade", {}), ("Carcassonne", ALL_ON)):
        people = service.guests(3)
        game = play_on(people, start_game(people, kind, rules, firstSeat=None), moves=90)
        for person in people[:2] if game["phase"] else ():
            person.do("Resign", gameId=game["id"])
        once(people[0], game, status="FINISHED")
        record = people[0].ask("GameRecord", gameId=game["id"])
        turns = people[0].ok(f"Review{kind}", gameId=game["id"], thinkMs=1)["turns"]
        games[kind] = people, record, [turn["version"] - 1 for turn in turns]
    return games


def position(game):
    seats = [{k: v for k, v in s.items() if k not in ("id", "player")} for s in game["seats"]]
    return {name: game.get(name) for name in POSITION.split()} | {"seats": seats}


@pytest.mark.sampled(3)
@pytest.mark.parametrize("kind", ["Parade", "Carcassonne"])
@pytest.mark.parametrize("index", [0, 7, -2])
def test_each_seat_has_the_position_that_it_had_before_that_turn(service, played, kind, index):
    people, record, versions = played[kind]
    turn, others = index % len(versions) + 1, [people[1], *service.guests(2)]
    game = fill(others[0].do(CREATE, gameId=record["id"], turn=turn), others)
    for then, now in zip(people, others, strict=True):
        past = then.ask("GameAt", gameId=record["id"], version=versions[index])
        assert position(now.look(game)) == position(past)

    mirror = Mirror(others[2].id)
    with others[2].socket() as socket:
        for update in islice(socket.subscribe("GameUpdates", gameId=game["id"], afterVersion=0), 3):
            for event in update["events"]:
                mirror.take(event)
    for name in {"myHand", "parade", "board", "drawnTile", "activeSeats"} & game.keys():
        assert mirror.game[name] == game[name]


@pytest.mark.parametrize("kind", ["Parade", "Carcassonne"])
def test_the_host_takes_over_any_seat_and_the_same_moves_give_the_same_scores(
    service, played, kind
):
    people, record, versions = played[kind]
    ada = service.guest()
    game = fill(ada.do(CREATE, record=record, turn=len(versions) - 4, playAs=2), [ada] * 3)
    past = people[2].ask("GameAt", gameId=record["id"], version=versions[-5])
    assert view(ada, game, 0).get("myHand") == past.get("myHand")
    for made in (each for each in record["moves"] if each["version"] > versions[-5]):
        variables = {k: v for k, v in made["move"].items() if k != "type"}
        if "card" in variables:
            variables["card"] = as_card(variables["card"])
        if "cards" in variables:
            variables["cards"] = list(map(as_card, variables["cards"]))
        game = ada.do(
            at((made["seat"] + 1) % 3, made["move"]["type"]), gameId=game["id"], **variables
        )
    if game["phase"]:
        ada.do("Resign", gameId=game["id"])
    scores = once(ada, game, status="FINISHED")["result"]["scores"]
    assert scores[1:] + scores[:1] == record["result"]["scores"]


def as_card(stored):
    return dict(zip(("color", "value"), stored, strict=True))


@pytest.mark.parametrize("kind", ["Parade", "Carcassonne"])
def test_its_own_record_replays_and_can_be_started_from(service, played, kind):
    _, source, versions = played[kind]
    ada, turn = service.guest(), len(versions) - 8
    game = ada.do(CREATE, record=source, turn=turn, playAs=1, table={"bankSeconds": 600})
    for _ in range(2):
        game = ada.do("AddBot", gameId=game["id"], level="EASY")
    end = play_my_seat(ada, game)
    record = ada.ask("GameRecord", gameId=end["id"])
    jsonschema.validate(record, json.loads((ROOT / "schema" / "record.schema.json").read_text()))
    assert f"It started from turn {turn} of a record" in replay(json.dumps(record)).stdout
    assert "`fromTurn`" in replay(json.dumps(record | {"fromTurn": turn + 1})).stderr
    assert source["id"] not in json.dumps([record, end])
    reviewed = ada.ok(f"Review{kind}", gameId=end["id"], thinkMs=1)["turns"]
    assert reviewed[0]["version"] == game["version"] + 1

    again = fill(ada.do(CREATE, gameId=end["id"], turn=turn), [ada] * 3)
    assert position(view(ada, again, 0)) == position(game)
    rematch = ada.do("Rematch", gameId=end["id"])
    assert not rematch["presetOrder"]
    assert ada.ask("query($id: ID!) { game(id: $id) { isPractice } }", id=rematch["id"]) == {
        "isPractice": False
    }


def test_taking_back_stops_at_the_start(idle, played):
    ada = idle.guest()
    start = fill(ada.do(CREATE, record=played["Parade"][1], turn=8), [ada] * 3)
    for _ in range(2):
        refusal = ada.ask("RequestUndo", gameId=start["id"])["error"]
        assert "The moves from the record stand" in refusal["message"]
        make_a_move(ada, start)
        back = ada.do("RequestUndo", gameId=start["id"])
        assert position(back) == position(start)
    assert position(ada.ask("GameAt", gameId=back["id"], version=back["version"])) == position(
        start
    )


def test_joiners_are_told_that_the_deal_is_known_and_all_seats_are_needed(idle, played):
    ada, ben = idle.guests(2)
    game = ada.do(CREATE, record=played["Parade"][1], turn=4, table={"visibility": "UNLISTED"})
    asked = "query($id: ID!) { game(id: $id) { presetOrder isPractice table { fromTurn rated } } }"
    assert ben.ask(asked, id=game["id"]) == {
        "presetOrder": True,
        "isPractice": True,
        "table": {"fromTurn": 4, "rated": False},
    }
    ben.do("JoinGame", inviteCode=game["inviteCode"])
    assert "needs them all" in ada.ask("StartGame", gameId=game["id"])["error"]["message"]
    ada.do("CancelGame", gameId=game["id"])


def test_only_a_finished_game_that_the_caller_can_see_will_do(service, played):
    ada, ben = service.guests(2)
    assert ada.refused(CREATE, gameId=played["Parade"][1]["id"], turn=1) == "NOT_FOUND"
    assert ada.refused(CREATE, gameId=start_game([ada, ben])["id"], turn=1) == "WRONG_PHASE"


def test_a_record_reads_the_same_however_it_is_sent_and_a_retry_opens_nothing(idle, played):
    record, ada = played["Carcassonne"][1], idle.guest()
    answer = {"data": {"gameRecord": record}}
    text = "\ufeff" + json.dumps(answer, indent=2).replace("\n", "\r\n")
    starts = []
    for number, saved in enumerate((record, answer, json.dumps(record), text)):
        sent = {"record": saved, "turn": 20, "requestId": str(number)}
        game = ada.do(CREATE, **sent)
        assert ada.do(CREATE, **sent) == game
        starts.append(position(fill(game, [ada] * 3)))
    assert starts == [starts[0]] * 4
    assert ada.refused(CREATE, **sent | {"turn": 21}) == "INVALID_INPUT"


@pytest.mark.parametrize(
    ("sent", "said"),
    [
        ({"turn": 0}, "and no 0"),
        ({"turn": 999}, "and no 999"),
        ({"playAs": 3}, "0 to 2, not 3"),
        ({"playAs": -1}, "0 to 2, not -1"),
        ({"table": {"turnSeconds": 0}}, "turnSeconds"),
        ({"gameId": "game_1"}, "either"),
        ({"record": None}, "either"),
        ({"record": "lesson.json"}, "not JSON"),
        ({"record": "[" * 20_000}, "not JSON"),
        ({"record": [1]}, "no game record"),
        ({"record": '{"errors": [{"message": "Gone \\ud800"}]}'}, "Gone"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_wrong_input_is_refused_with_the_cause(idle, played, sent, said):
    error = idle.guest().ask(CREATE, **{"record": played["Parade"][1], "turn": 1} | sent)["error"]
    assert error["code"] == "INVALID_INPUT"
    assert said in error["message"]


def test_a_record_is_checked_past_the_turn_that_is_asked_for(idle, played):
    record = deepcopy(played["Parade"][1])
    record["moves"][9]["seat"] = 7
    assert "Move 10" in idle.guest().ask(CREATE, record=record, turn=1)["error"]["message"]


def test_the_documented_tutorial_runs_from_a_record_of_the_first_release(idle, tmp_path):
    lesson = ROOT / "tests" / "practice" / "released_record.json"
    (tmp_path / "lesson.json").write_bytes(lesson.read_bytes())
    script = (ROOT / "docs/clients/practice.md").read_text().split("```python")[1].split("```")[0]
    with Process(tmp_path, sys.executable, "-c", script, MEEPLEHALL_URL=idle.url) as learner:
        learner.says("deck_size=48")


@pytest.mark.parametrize(
    "literal",
    ["{format: $absent}", "[$absent]", "1e999", "NAME", "[" * 100 + "]" * 100],
    ids=lambda text: text[:20],
)
def test_a_record_that_is_written_into_the_query_is_refused_like_any_other(idle, literal):
    declared = "($absent: JSON)" * ("$" in literal)
    asked = f'createGameFromRecord(record: {literal}, turn: 1, requestId: "1")'
    answer = idle.guest().send(f"mutation{declared} {{ {asked} {{ error {{ code }} }} }}")
    assert answer["data"]["createGameFromRecord"]["error"]["code"] == "INVALID_INPUT"


def test_a_record_that_is_written_into_the_query_can_hold_a_variable(idle, played):
    asked = "createGameFromRecord(record: {data: {gameRecord: $record}}, turn: 2)"
    text = f"mutation($record: JSON) {{ {asked} {{ game {{ table {{ fromTurn }} }} }} }}"
    assert idle.guest().ask(text, record=played["Parade"][1])["game"]["table"] == {"fromTurn": 2}


@pytest.mark.slow
def test_checking_records_uses_up_the_callers_time_for_long_work(site, played):
    record = deepcopy(played["Carcassonne"][1])
    record["result"]["scores"][0] += 1
    with site.api("--limit", "busy_ms=500") as api:
        ada = api.guest()
        eventually(lambda: ada.refused(CREATE, record=record, turn=1) == "RATE_LIMITED")
