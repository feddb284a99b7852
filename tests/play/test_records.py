"""Past versions, records, the commitment, and `meeplehall replay`."""

import hashlib
import json
from copy import deepcopy
from itertools import islice

import jsonschema
import pytest
import redis
from click.testing import CliRunner

from meeplehall.cli import main
from tests.support.operations import ROOT
from tests.support.playing import make_a_move, once, play_on, start_game
from tests.support.service import run

ALL_ON = {"farmers": True, "river": True, "abbots": True}


@pytest.fixture(scope="module")
def played(service):
    """For each kind: the people, the game at its start and at its end, and its record."""
    games = {}
    for kind, rules in (("Parade", {}), ("Carcassonne", ALL_ON)):
        people = [service.guest(name) for name in ("하늘", "[bold]Zoë", "Cy")]
        start = start_game(people, kind, rules, firstSeat=None)
        end = once(people[0], play_on(people, start), status="FINISHED")
        games[kind] = people, start, end, people[0].ask("GameRecord", gameId=end["id"])
    return games


def replay(saved):
    return CliRunner().invoke(main, ["replay", "-"], input=saved)


def test_a_past_version_is_what_was_seen_then_under_an_id_of_its_own(idle):
    people = idle.guests(2)
    game = play_on(people, start_game(people), moves=3)
    with people[1].socket() as socket:
        seen = list(islice(socket.subscribe("GameUpdates", gameId=game["id"], afterVersion=0), 5))
    for update in seen:
        past = people[1].ask("GameAt", gameId=game["id"], version=update["version"])
        assert past["id"] != game["id"]
        assert json.dumps(past) == json.dumps(update["game"]).replace(game["id"], past["id"])
    for version in (0, 6):
        assert people[1].fails("GameAt", gameId=game["id"], version=version) == "NOT_FOUND"
    assert idle.guest().fails("GameAt", gameId=game["id"], version=1) == "NOT_FOUND"


@pytest.mark.parametrize("kind", ["Parade", "Carcassonne"])
def test_a_record_fits_its_schema_and_replays_to_the_score_sheet(played, kind, tmp_path):
    _, start, end, record = played[kind]
    jsonschema.validate(record, json.loads((ROOT / "schema" / "record.schema.json").read_text()))
    assert (start["shuffleSecret"], end["shuffleSecret"]) == (None, record["secret"])
    assert hashlib.sha256(bytes.fromhex(record["secret"])).hexdigest() == start["shuffleCommitment"]

    (tmp_path / "game.json").write_text(json.dumps(record))
    printed = run("replay", tmp_path / "game.json", PYTHONUTF8="1")
    assert printed.returncode == 0, printed.stderr
    [totals] = (line for line in printed.stdout.splitlines() if "Total" in line)
    assert [int(word) for word in totals.split() if word.isdigit()] == end["result"]["scores"]
    for shown in ("하늘", "[bold]Zoë", start["shuffleCommitment"]):
        assert shown in printed.stdout


@pytest.mark.parametrize("kind", ["Parade", "Carcassonne"])
def test_the_documented_method_gives_the_deal_that_was_played(played, kind):
    people, start, _, record = played[kind]
    method = {}
    exec(
        (ROOT / "docs/clients/records.md").read_text().split("```python")[1].split("```")[0], method
    )
    secret = bytes.fromhex(record["secret"])
    assert [method["first_seat"](secret, 3)] == start["activeSeats"]
    if kind == "Parade":
        assert method["parade_deck"](secret) == record["order"]
        assert [f"{c['color'].lower()} {c['value']}" for c in start["myHand"]] == record["order"][
            :5
        ]
    else:
        kinds = people[0].ask("TileKinds")
        assert method["carcassonne_pile"](secret, kinds, river=True) == record["order"]
        assert start["drawnTile"]["id"] == record["order"][0]


def test_a_record_of_a_game_with_a_take_back_and_a_resignation_replays(service):
    people = service.guests(2)
    game = make_a_move(people[0], start_game(people))
    undo = people[0].do("RequestUndo", gameId=game["id"])["undoRequest"]
    people[1].do("AnswerUndo", gameId=game["id"], undoId=undo["id"], agree=True)
    play_on(people, game, moves=3, seed=1)
    assert people[0].fails("GameRecord", gameId=game["id"]) == "WRONG_PHASE"
    once(people[0], people[0].do("Resign", gameId=game["id"]), status="FINISHED")
    printed = replay(json.dumps(people[1].ask("GameRecord", gameId=game["id"]))).output
    assert "all 3 moves are legal" in printed
    assert "Seat 0 left by resignation" in printed
    assert service.guest().fails("GameRecord", gameId=game["id"]) == "NOT_FOUND"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_record_reads_the_same_however_it_was_saved(played, encoding, line_end):
    record = played["Parade"][3]
    text = json.dumps(record, indent="\t", ensure_ascii=False, sort_keys=True)
    result = replay(text.replace("\n", line_end).encode(encoding))
    assert (result.exit_code, result.output) == (0, replay(json.dumps(record)).output)


@pytest.mark.parametrize(
    "fields", ["gameRecord(gameId: $id)", "me { id } r: gameRecord(gameId: $id)"]
)
def test_a_record_reads_the_same_inside_the_servers_answer(service, played, fields):
    people, _, _, record = played["Parade"]
    body = {"query": f"query($id: ID!) {{ {fields} }}", "variables": {"id": record["id"]}}
    answer = service.http.post("/graphql", json=body, headers=people[0].headers)
    head = "".join(f"{name}: {value}\r\n" for name, value in answer.headers.items())
    expected = replay(json.dumps(record)).output
    for saved in (
        answer.content,
        json.dumps(answer.json(), indent=2),
        json.dumps(answer.json()["data"]),
        f"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\n{head}\r\n{answer.text}",
    ):
        result = replay(saved)
        assert (result.exit_code, result.output) == (0, expected)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        *((name, name) for name in ("A\u00a0B", "山\u3000田", "a\u200cb", "\U0001fae8", ":smile:")),
        ("\x1b[2J\x9b\x07", r"\x1b[2J\x9b\x07"),
        ("a\r\n\u202e\ud800", r"a\r\n\u202e\ud800"),
    ],
    ids=ascii,
)
def test_a_name_is_printed_as_it_is_but_for_control_characters(played, name, shown):
    record = deepcopy(played["Parade"][3])
    record["players"][0]["name"] = name
    assert shown in replay(json.dumps(record)).output


def test_long_names_stay_whole_in_a_pipe(played):
    record = deepcopy(played["Parade"][3])
    for seat, player in enumerate(record["players"]):
        player["name"] = f"{'long' * 12}{seat}"
    printed = replay(json.dumps(record)).output
    assert all(player["name"] in printed for player in record["players"])


def test_letters_that_the_terminal_lacks_are_printed_as_escapes(played, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(played["Parade"][3]))
    printed = run("replay", tmp_path / "game.json", PYTHONIOENCODING="ascii")
    assert (printed.returncode, printed.stderr) == (0, "")
    assert r"Zo\xeb" in printed.stdout


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (["moves", 4, "move", "card"], ["RED", 11], "Move 5 (`moves[4]`"),
        (["moves", 4, "seat"], 9, "Move 5 (`moves[4]`, by seat 9)"),
        (["moves", 4, "move"], {"type": "SkipMeeple"}, "Parade has no such move"),
        (["moves", 4, "move", "card"], "red 3", "$.moves[4].move.card"),
        (["moves"], [], "the game is not over"),
        (["result", "scores", 0], 999, "`result.scores`"),
        (["secret"], "0" * 64, "`secret` is not the one"),
        (["secret"], "xyz", "$.secret"),
        (["order", 65], "red 11", "`order`"),
        (["players"], [], "`players`"),
        (["departures"], [{"seat": 7, "version": 4, "reason": "TIMEOUT"}], "`departures`"),
        (["format"], 2, "$.format"),
    ],
)
def test_a_broken_record_is_refused_by_its_move_or_field(played, path, value, named):
    record = holder = deepcopy(played["Parade"][3])
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    result = replay(json.dumps(record))
    assert result.exit_code == 1
    assert named in result.stderr


@pytest.mark.parametrize(
    ("saved", "said"),
    [
        (b"", "not JSON"),
        (b'{\n"format": ', "line 2"),
        (b'{"id": "\xe9"}', "UTF-8"),
        (b"{}", "`format`"),
        (b'{"data": null, "errors": [{"message": "Not over.\\u001b"}]}', "record: Not over.\\x1b"),
        (b'{"data": {"me": null}}', "Ask for `gameRecord`"),
        (b'{"data": {"a": {"format": 1}, "b": {"format": 1}}}', "several records: a, b"),
        (b'{"data": {"gameRecord": {"format": 1}}}', "`id`"),
    ],
)
def test_a_file_that_is_no_record_is_refused_with_the_cause(saved, said):
    result = replay(saved)
    assert result.exit_code == 1
    assert said in result.stderr


@pytest.mark.parametrize("kind", ["Parade", "Carcassonne"])
def test_a_finished_game_is_stored_in_under_4_kb(service, played, kind):
    game_id = played[kind][2]["id"]
    with redis.Redis.from_url(service.redis_url) as store:
        assert not store.exists(f"meeplehall:log:{game_id}")
        size = sum(map(len, store.hvals(f"meeplehall:game:{game_id}")))
    assert size < 4096
