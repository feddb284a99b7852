"""A store of each released format opens whole, and its games play on."""

import json
from itertools import islice
from pathlib import Path

import pytest

from meeplehall.store.redis.format import FORMAT
from tests.archive.games import left_redis
from tests.store import specimen
from tests.support.operator import ADMIN_TOKEN, Operator
from tests.support.playing import make_a_move, once
from tests.support.service import run

FILES = sorted(Path(__file__).parent.glob("format_*.backup.jsonl"))


def holds(now, then):
    """Whether an answer has all that it had then. It may have gained fields."""
    if isinstance(then, dict):
        return all(holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def has_its_ban_and_tournament(api, ada):
    [entry] = Operator(api).runs("audit")
    assert (entry["action"], entry["reason"]) == ("banPlayer", "Rude")
    [blocked] = ada.all_of("MyBlocks")
    assert Operator(api).runs("players", "show", blocked["player"]["id"])["ban"]
    [listed] = ada.all_of("MyTournaments")
    cup = ada.ask("Tournament", tournamentId=listed["id"])
    assert (cup["status"], cup["round"]) == ("RUNNING", 2)
    assert sum(each["points"] for each in cup["standings"]["nodes"]) == 3
    game_id = cup["pairings"]["nodes"][0]["gameId"]
    text = "query($id: ID!) { game(id: $id) { tournamentId } }"
    assert ada.ask(text, id=game_id) == {"tournamentId": cup["id"]}


def test_the_present_format_has_its_file():
    assert FILES[-1].name == f"format_{FORMAT}.backup.jsonl"


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("file", "has_archive"),
    [(FILES[0], False), *((file, True) for file in FILES)],
    ids=lambda value: getattr(value, "stem", None),
)
def test_a_released_store_opens_and_plays_on(site, file, has_archive):
    tokens, *games = map(json.loads, specimen.seen_of(file).read_text().splitlines())
    archive = ["--archive-url", f"sqlite:///{site.folder}/archive.db"] * has_archive
    where = "--redis-url", site.redis_url, "--key-prefix", site.prefix
    run("restore", file, *where, *archive).check_returncode()
    flags = *specimen.NOTHING_EXPIRES, *archive, "--archive-after", "1s"
    with site.api(*flags, "--admin-token", ADMIN_TOKEN) as api:
        if has_archive:
            left_redis(site, *(g for g in games if g["status"] in ("FINISHED", "ABANDONED")))
        people = [api.anonymous(token) for token in tokens]
        ada = people[0]
        assert [game["id"] for game in ada.all_of("MyGames")] == [game["id"] for game in games]
        assert {game["phase"] or game["status"] for game in games} == {
            *("WAITING", "SCORING", "FINISHED", "ABANDONED"),
            *("PLAY_CARD", "DISCARD_CARDS", "PLACE_TILE", "PLACE_MEEPLE"),
        }
        with ada.socket() as socket:
            for game in games:
                assert holds(ada.look(game), game)
                history = socket.subscribe("GameUpdates", gameId=game["id"], afterVersion=0)
                *_, replayed = islice(history, game["version"])
                assert holds(replayed["game"], game)
        home = ada.ask("Home")
        assert home["totalCount"] == len(games)
        for row in home["nodes"]:
            is_over = row["status"] in ("FINISHED", "ABANDONED")
            assert row["createdAt"] <= row["updatedAt"]
            assert row["endedAt"] == (row["updatedAt"] if is_over else None)
        ada.ok("SignIn", name="Ada", password=specimen.PASSWORD)
        assert [bot["player"]["name"] for bot in ada.all_of("MyBots")] == ["Robo"]
        assert [line["text"] for g in games for line in ada.all_of("Chat", gameId=g["id"])] == [
            "다시 해요"
        ]
        assert len(ada.all_of("Lobby")) == 1
        if file != FILES[0]:
            kinds = {record["kind"] for record in ada.all_of("ExportMyData")}
            assert {"friend", "block", "report", "results", "tournament"} <= kinds
            has_its_ban_and_tournament(api, ada)
        assert people[1].ask("MyTicket")["status"] in ("WAITING", "EXPIRED")

        with site.worker():
            for game in games:
                if game["status"] == "SCORING":
                    once(ada, game, status="FINISHED")
                elif game["phase"] and game["seats"][1]["player"]["isBot"]:
                    once(ada, game, activeSeats=[0])
                elif game["phase"]:
                    mover = people[game["activeSeats"][0]]
                    make_a_move(mover, mover.look(game))
        assert [each["rating"]["games"] for each in ada.all_of("Leaderboard", kind="PARADE")] == [
            2,
            2,
        ]
