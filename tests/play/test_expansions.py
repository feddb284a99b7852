"""Carcassonne's expansions, in each part of the service that Carcassonne reaches."""

import json
from datetime import datetime, timedelta
from itertools import islice

import jsonschema
import msgspec
import pytest
from click.testing import CliRunner

from meeplehall.cli import main
from meeplehall.games import carcassonne
from meeplehall.tables.records import record_of
from meeplehall.tables.results import result_of
from tests.play.mirror import Mirror, check_mirror
from tests.practice.seats import fill
from tests.support.operations import ROOT
from tests.support.playing import once, open_table, play_my_seat, play_on, start_game
from tests.support.waiting import eventually
from tests.tables.test_clocks import Sitting

BOTH = {"innsAndCathedrals": True, "tradersAndBuilders": True}
EVERYTHING = BOTH | {"farmers": True, "river": True, "abbots": True}

BUILDER_RULES = {"tradersAndBuilders": True, "farmers": True, "tiles": list("UBUBUUBB")}
UP_TO_A_SECOND_TURN = [
    (1, 0, 90, {"at": "E"}),
    (0, 1, 0, None),
    (2, 0, 90, {"at": "E", "figure": "BUILDER"}),
    (1, 1, 0, None),
    (3, 0, 90, None),
]


def take_turns(people, game, turns):
    for x, y, rotation, meeple in turns:
        mover = people[game["activeSeats"][0]]
        mover.do("PlaceTile", gameId=game["id"], x=x, y=y, rotation=rotation)
        game = mover.do(
            "PlaceMeeple" if meeple else "SkipMeeple", gameId=game["id"], **meeple or {}
        )
    return game


def in_a_second_turn(people, **table):
    game = start_game(people, "Carcassonne", BUILDER_RULES, **table)
    game = take_turns(people, game, UP_TO_A_SECOND_TURN)
    assert (game["activeSeats"], game["isSecondTurn"]) == ([0], True)
    return game


def updates_of(person, game, count=None):
    with person.socket() as socket:
        updates = socket.subscribe("GameUpdates", gameId=game["id"], afterVersion=0)
        return list(islice(updates, count))


@pytest.fixture(scope="module")
def played(service):
    """Six people, their finished game with every option on, and its record."""
    people = service.guests(6)
    game = play_on(people, start_game(people, "Carcassonne", EVERYTHING))
    end = once(people[0], game, status="FINISHED")
    return people, end, people[0].ask("GameRecord", gameId=end["id"])


def test_tile_kinds_lists_the_expansions_only_when_asked(idle):
    usual, every = (idle.guest().ask("TileKinds", expansions=on) for on in (False, True))
    assert (len(usual), every[:44]) == (44, usual)
    kinds = {kind["id"]: kind for kind in every}
    assert [kinds[name]["expansion"] for name in ("R", "IA", "TX")] == [
        None,
        "INNS_AND_CATHEDRALS",
        "TRADERS_AND_BUILDERS",
    ]
    first = {name: kind["features"][0] for name, kind in kinds.items()}
    assert (first["IA"]["cathedral"], first["IQ"]["inn"], first["TB"]["goods"]) == (
        True,
        True,
        "WINE",
    )


def test_a_sixth_seat_needs_inns_and_cathedrals(idle):
    asked = {"table": {"seats": 6}, "rules": {"tradersAndBuilders": True}}
    assert idle.guest().refused("CreateCarcassonneGame", **asked) == "INVALID_INPUT"


def test_events_alone_keep_a_copy_of_the_game_and_say_why_each_scoring_paid(played):
    people, end, _ = played
    mirror, totals = Mirror(people[0].id), [0] * 6
    for update in updates_of(people[0], end):
        for event in update["events"]:
            mirror.take(event)
            if event["__typename"] == "FeatureScored":
                assert event["points"] == worth(event)
            for owner in event.get("owners", ()):
                totals[owner] += event["points"]
        check_mirror(mirror.game, update["game"])
    assert totals == end["result"]["scores"]
    assert len(end["board"]) + len(end["discardedTiles"]) == 125


def worth(scoring):
    why, is_complete = scoring["details"], scoring["completed"]
    if scoring["feature"] == "FIELD":
        return len(why["cities"]) * (4 if why["pig"] else 3)
    count = len(scoring["tiles"]) + why["shields"]
    if why["inn"] or why["cathedral"]:
        return count * (2 if why["inn"] else 3) * is_complete
    return count * (2 if scoring["feature"] == "CITY" and is_complete else 1)


def test_the_score_sheet_has_the_goods(played):
    _, end, _ = played
    for seat, column in zip(end["seats"], end["result"]["scoreSheet"], strict=True):
        assert {line["label"].lower(): line["count"] for line in column["lines"][5:]} == seat[
            "goods"
        ]
        assert sum(line["points"] for line in column["lines"]) == column["total"]


def test_its_record_replays_and_its_order_follows_from_the_documented_recipe(played):
    people, _, record = played
    jsonschema.validate(record, json.loads((ROOT / "schema" / "record.schema.json").read_text()))
    printed = CliRunner().invoke(main, ["replay", "-"], input=json.dumps(record))
    assert (printed.exit_code, "Cloth" in printed.output) == (0, True)

    method = {}
    exec(
        (ROOT / "docs/clients/records.md").read_text().split("```python")[1].split("```")[0], method
    )
    kinds = people[0].ask("TileKinds", expansions=True)
    both = ("INNS_AND_CATHEDRALS", "TRADERS_AND_BUILDERS")
    pile = method["carcassonne_pile"](bytes.fromhex(record["secret"]), kinds, True, both)
    assert pile == record["order"]


def test_a_second_turn_has_a_clock_of_its_own(idle):
    people = idle.guests(2)
    game = in_a_second_turn(people, turnSeconds=600)
    *_, last = updates_of(people[1], game, game["version"])
    assert "SecondTurnEarned" in [event["__typename"] for event in last["events"]]
    time_left = datetime.fromisoformat(game["deadline"]) - datetime.fromisoformat(last["at"])
    assert time_left == timedelta(seconds=600)


def test_my_turns_tells_of_a_second_turn(idle):
    people = idle.guests(2)
    game = start_game(people, "Carcassonne", BUILDER_RULES)
    game = take_turns(people, game, UP_TO_A_SECOND_TURN[:-1])
    with people[0].socket() as socket:
        notices = (notice["game"] for notice in socket.subscribe("MyTurns"))
        assert not next(notices)["isSecondTurn"]
        second = take_turns(people, game, UP_TO_A_SECOND_TURN[-1:])
        assert next(each for each in notices if each["isSecondTurn"]) == second


def test_a_game_of_six_starts_from_the_last_turn_of_the_longest_record(idle):
    options = carcassonne.Options(carcassonne.Variant(*[True] * 5))
    sitting = Sitting(options, people=6, secret=bytes(32), bank_seconds=60)
    while sitting.match.turn:
        if sitting.match.turn.phase.begins_a_turn:
            last = sitting.match.state.position
        sitting.move()
    match = sitting.match
    record = record_of(match, result_of(match.rules, match.state, ()), "ABCDEF")
    turn, ada = len(last.board.tiles), idle.guest()

    game = ada.do("CreateGameFromRecord", record=json.loads(msgspec.json.encode(record)), turn=turn)
    game = fill(game, [ada] * 6)
    assert (len(game["board"]), game["activeSeats"]) == (turn, [last.mover])
    assert tuple(seat["score"] for seat in game["seats"]) == last.scores
    assert sum(sum(seat["goods"].values()) for seat in game["seats"]) == len(last.goods)


def test_a_double_turn_is_taken_back_one_turn_at_a_time(idle):
    people = idle.guests(2)
    second = in_a_second_turn(people)
    assert take_turns(people, second, [(4, 0, 90, None)])["activeSeats"] == [1]

    def take_back():
        undo = people[0].do("RequestUndo", gameId=second["id"])["undoRequest"]
        people[1].do("AnswerUndo", gameId=second["id"], undoId=undo["id"], agree=True)
        return people[0].look(second)

    assert take_back() | {"version": 0} == second | {"version": 0}
    first = take_back()
    assert (first["activeSeats"], first["isSecondTurn"], len(first["board"])) == ([0], False, 5)
    assert take_turns(people, first, UP_TO_A_SECOND_TURN[-1:])["isSecondTurn"]


def test_matchmaking_seats_six_who_want_the_same_expansions(idle):
    *people, other = idle.guests(7)
    wish = {"seats": 6, "turnSeconds": 1717}
    other.ok("QueueForCarcassonne", wish=wish, rules={"innsAndCathedrals": True})
    for person in people:
        person.ok("QueueForCarcassonne", wish=wish, rules=BOTH)
    found = eventually(lambda: people[0].ask("MyTicket")["gameId"])
    game = people[0].look({"id": found})
    assert {seat["player"]["id"] for seat in game["seats"]} == {person.id for person in people}
    assert BOTH.items() <= game["rules"].items()
    assert other.ok("LeaveQueue")["ticket"]["status"] == "CANCELLED"


def test_a_person_plays_bots_of_every_level_at_a_table_of_six(service):
    ada = service.guest()
    game = open_table(ada, "Carcassonne", EVERYTHING, seats=6)
    for level in ("RANDOM", "EASY", "MEDIUM", "MEDIUM", "HARD"):
        ada.do("AddBot", gameId=game["id"], level=level)
    assert play_my_seat(ada, game)["result"]["reason"] == "PLAYED_OUT"
    assert "search failed" not in service.log


def test_a_hint_and_advice_agree_on_the_moves_of_a_second_turn(service):
    people = service.guests(2)
    game = in_a_second_turn(people)
    position = game["rules"] | {
        "board": [
            tile | {"kind": tile["kind"]["id"], "meeple": standing(tile["meeple"])}
            for tile in game["board"]
        ],
        "scores": [0, 0],
        "seatToMove": 0,
        "drawnTile": game["drawnTile"]["id"],
        "isSecondTurn": True,
    }
    hint = people[0].ask("HintCarcassonne", gameId=game["id"], thinkMs=10)["moves"]
    advice = people[0].ask("AdviseCarcassonne", position=position, thinkMs=10)["moves"]
    assert sorted(map(choice, hint)) == sorted(map(choice, advice))
    assert all(move["placement"] in game["legalPlacements"] for move in hint)
    assert hint


def standing(meeple):
    return meeple and {name: meeple[name] for name in ("seat", "at", "figure")}


def choice(move):
    return json.dumps([move["placement"], move["meeple"]])


def test_a_review_has_each_turn_second_turns_too(service, played):
    people, end, record = played
    turns = people[0].ask("ReviewCarcassonne", gameId=end["id"], thinkMs=1)["turns"]
    layers = [made["seat"] for made in record["moves"] if made["move"]["type"] == "PlaceTile"]
    assert [turn["seat"] for turn in turns] == layers
