"""Every reference game, once through the running API to its recorded scores."""

from contextlib import ExitStack
from functools import cache, partial

import pytest

from tests import reference
from tests.support.operations import OPERATIONS
from tests.support.playing import at_once, once, start_game

pytestmark = reference.needed


AT_ONCE = 8


def in_batches(*file_names):
    """Games are played several at a time, as most of a move's time is spent waiting for a disk."""
    batches = []
    for name in file_names:
        records = reference.lines(f"{name}.jsonl")
        for first in range(0, len(records), AT_ONCE):
            batch = records[first : first + AT_ONCE]
            batches.append(pytest.param(batch, id=f"{name}-from-line-{first + 1}"))
    return pytest.mark.parametrize("records", batches)


def replay_all(service, replay, records):
    def replay_one(record):
        with ExitStack() as stack:
            guests = service.guests(record["players"])
            replay([stack.enter_context(guest.socket()) for guest in guests], record)

    at_once(*(partial(replay_one, record) for record in records))


@cache
def brief(operation, fields):
    """An example operation that asks for only these fields of the game."""
    [text] = (part for part in OPERATIONS[operation].split("\n\n") if part.startswith("mutation"))
    return text.replace("...Game", fields).replace("...Error", "code message")


def card(name):
    color, value = name.split("-")
    return {"color": color, "value": int(value)}


def replay_parade(people, record):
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


def replay_carcassonne(people, record):
    tiles = [turn["tile"] for turn in record["turns"]]
    game = start_game(people, "Carcassonne", record["options"] | {"tiles": tiles})
    laid = [turn for turn in record["turns"] if not turn.get("discarded")]
    fields = "phase activeSeats seats { score } legalMeeples { at }"
    if "goods" in record:
        fields += " legalPlacements { x }"
    now = game

    def move(operation, **variables):
        return people[seat].do(brief(operation, fields), gameId=game["id"], **variables)

    for number, turn in enumerate(laid):
        seat = turn.get("seat", number % len(people))
        assert now["activeSeats"] == [seat], f"turn {number}"
        if "goods" in record and "legalPlacements" in turn:
            assert len(now["legalPlacements"]) == turn["legalPlacements"], f"turn {number}"
        now = move("PlaceTile", x=turn["x"], y=turn["y"], rotation=turn["rotation"])
        if "legalFigures" in turn:
            assert len(now["legalMeeples"]) == turn["legalFigures"], f"turn {number}"
        if meeple := turn["meeple"]:
            now = move("PlaceMeeple", at=meeple["at"], figure=meeple["figure"])
        elif now["phase"] == "PLACE_MEEPLE":
            now = move("RecallAbbot" if turn["recallAbbot"] else "SkipMeeple")
        assert [seat["score"] for seat in now["seats"]] == turn["scores"], f"turn {number}"
    end = once(people[0], game, status="FINISHED")
    assert end["result"]["scores"] == record["final"]
    if "goods" in record:
        held = [{kind.upper(): n for kind, n in each["goods"].items()} for each in end["seats"]]
        assert held == record["goods"]


@pytest.mark.sampled(6)
@in_batches("parade")
def test_parade_games_replay_to_their_recorded_results(service, records):
    replay_all(service, replay_parade, records)


@pytest.mark.sampled(9)
@in_batches("carcassonne", "carcassonne-cases")
def test_carcassonne_games_replay_to_their_recorded_scores(service, records):
    replay_all(service, replay_carcassonne, records)


@pytest.mark.slow
@in_batches("carcassonne-expansions", "carcassonne-expansion-cases")
def test_games_with_expansions_replay_to_their_recorded_scores_and_goods(service, records):
    replay_all(service, replay_carcassonne, records)
