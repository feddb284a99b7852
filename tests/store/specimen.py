"""Writes a small store, with games in every phase, as a file that later releases must open.

Run `python -m tests.store.specimen FILE` once for each new format. A released file never changes.
"""

import json
import sys
import tempfile
from base64 import b64decode, b64encode
from pathlib import Path

import redis

from tests.support.playing import SHORT_PILE, once, open_table, play_on, start_game
from tests.support.service import Service

NOTHING_EXPIRES = ["--token-lifetime", "99999d", "--abandon-after", "99999d"]
PASSWORD = "a specimen's password"

_COMMANDS = {
    "string": (["GET"], "SET"),
    "list": (["LRANGE", 0, -1], "RPUSH"),
    "set": (["SMEMBERS"], "SADD"),
    "hash": (["HGETALL"], "HSET"),
    "zset": (["ZRANGE", 0, -1, "WITHSCORES"], "ZADD"),
}


def load(store, prefix, commands):
    for name, key, *values in commands:
        decoded = (b64decode(each["base64"]) if isinstance(each, dict) else each for each in values)
        store.execute_command(name, f"{prefix}:{key}", *decoded)


def _dump(url):
    """As the commands that would write it again, which any Redis takes."""
    store = redis.Redis.from_url(url, protocol=2)
    store.response_callbacks.clear()
    for key in sorted(store.keys("meeplehall:*")):
        if store.ttl(key) == -1:
            (read, *arguments), write = _COMMANDS[store.type(key).decode()]
            found = store.execute_command(read, key, *arguments)
            values = [found] if write == "SET" else found[::-1] if write == "ZADD" else found
            yield [write, key.decode().removeprefix("meeplehall:"), *map(_as_json, values)]


def _as_json(value):
    try:
        return value.decode()
    except UnicodeDecodeError:
        return {"base64": b64encode(value).decode()}


def _games_that_are_over(ada, ben):
    people, short = [ada, ben], {"tiles": SHORT_PILE, "farmers": True, "abbots": True}
    forfeit = start_game(people, rated=True, turnSeconds=1, onTimeout="FORFEIT")
    played = [
        play_on(people, start_game(people, *terms))
        for terms in (["Parade"], ["Carcassonne", short])
    ]
    for game in (forfeit, *played):
        once(ada, game, status="FINISHED")
    ada.do("CancelGame", gameId=open_table(ada)["id"])
    ada.ok("Say", gameId=forfeit["id"], text="다시 해요")
    ada.do("Rematch", gameId=played[0]["id"])


def _games_that_run(ada, ben):
    people = [ada, ben]
    open_table(ada, visibility="PUBLIC")
    ada.do("AddBot", gameId=open_table(ada, firstSeat=1)["id"])
    play_on(
        people,
        start_game(people),
        until=lambda game: game["activeSeats"] == [1] and game["phase"] == "DISCARD_CARDS",
    )
    play_on(people, start_game(people, "Carcassonne", {"river": True, "farmers": True}), moves=5)
    voting = play_on(people, start_game(people, "Carcassonne", {"farmers": True}), moves=4)
    ben.do("RequestUndo", gameId=voting["id"])
    ben.do("Resign", gameId=play_on(people, start_game(people, rated=True), moves=3)["id"])


def _make(folder):
    with Service(folder, *NOTHING_EXPIRES, workers=1) as service:
        ada, ben = service.once_ready().guests(2)
        ada.ok("Register", name="Ada", password=PASSWORD)
        ada.ok("CreateBot", name="Robo")
        _games_that_are_over(ada, ben)
    with Service(folder, *NOTHING_EXPIRES) as service:
        ada, ben = ada.at(service), ben.at(service)
        _games_that_run(ada, ben)
        ben.ok("QueueForParade")
        return {
            "tokens": [ada.token, ben.token],
            "games": [ada.look(game) for game in ada.all_of("MyGames")],
            "commands": list(_dump(service.redis_url)),
        }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        parts = [
            f'"{name}": [\n'
            + ",\n".join(json.dumps(line, separators=(",", ":")) for line in lines)
            + "\n]"
            for name, lines in _make(Path(scratch)).items()
        ]
    Path(sys.argv[1]).write_text("{" + ",\n".join(parts) + "}\n")
