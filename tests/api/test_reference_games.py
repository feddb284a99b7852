"""Every reference game, once through the running API to its recorded scores."""

from contextlib import ExitStack
from functools import cache

import pytest

from tests import reference
from tests.support.operations import OPERATIONS
from tests.support.playing import once, start_game

pytestmark = reference.needed


def each_of(*file_names):
    return pytest.mark.parametrize(
        "record",
        [
            pytest.param(record, id=f"{name}-{number}")
            for name in file_names
            for number, record in enumerate(reference.lines(f"{name}.jsonl"), 1)
        ],
    )


@pytest.fixture(scope="module")
def seats(service):
    with ExitStack() as stack:
        yield [stack.enter_context(guest.socket()) for guest in service.guests(6)]


@cache
def brief(operation, fields):
    """An example operation that asks for only these fields of the game."""
    [text] = (part for part in OPERATIONS[operation].split("\n\n") if part.startswith("mutation"))
    return text.replace("...Game", fields).replace("...Error", "code message")


def card(name):
    color, value = name.split("-")
    return {"color": color, "value": int(value)}


@each_of("parade")
def test_a_parade_game_replays_to_its_recorded_result(seats, record):
    people = seats[: record["players"]]
    order = [
        *(name for hand in record["hands"] for name in hand),
        *record["parade"],
        *record["deck"],
    ]
    game = start_game(people, "Parade", {"deck": list(map(card, order))})
    for number, turn in enumerate(record["turns"]):
        mover = people[number % len(people)]
        mover.do(brief("PlayCard", "version"), gameId=game["id"], card=card(turn["card"]))
    for person, pair in zip(people, record["discards"], strict=True):
        person.do(brief("DiscardCards", "version"), gameId=game["id"], cards=list(map(card, pair)))
    result = once(people[0], game, status="FINISHED")["result"]
    assert (result["scores"], result["winners"]) == (record["final"], record["winners"])


@each_of("carcassonne", "carcassonne-cases")
def test_a_carcassonne_game_replays_to_its_recorded_scores(seats, record):
    people = seats[: record["players"]]
    tiles = [turn["tile"] for turn in record["turns"]]
    game = start_game(people, "Carcassonne", record["options"] | {"tiles": tiles})
    laid = [turn for turn in record["turns"] if not turn.get("discarded")]
    for number, turn in enumerate(laid):

        def move(operation, mover=people[number % len(people)], **variables):  # noqa: B008
            fields = "phase seats { score }"
            return mover.do(brief(operation, fields), gameId=game["id"], **variables)

        now = move("PlaceTile", x=turn["x"], y=turn["y"], rotation=turn["rotation"])
        if meeple := turn["meeple"]:
            now = move("PlaceMeeple", at=meeple["at"], figure=meeple["figure"])
        elif now["phase"] == "PLACE_MEEPLE":
            now = move("RecallAbbot" if turn["recallAbbot"] else "SkipMeeple")
        assert [seat["score"] for seat in now["seats"]] == turn["scores"], f"turn {number}"
    assert once(people[0], game, status="FINISHED")["result"]["scores"] == record["final"]
