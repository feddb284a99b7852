"""Compiled plans and the stock executor give the same results, key for key and error for error."""

import asyncio
import json
import re
from collections import Counter
from contextlib import aclosing
from random import Random

import pytest
import strawberry
from strawberry.http import process_result
from strawberry.types.execution import PreExecutionError

from meeplehall.api.compiled.execution import Execution
from meeplehall.api.context import Context, SharedContext
from meeplehall.api.encoding import encoded
from meeplehall.api.games.parade.cards import Card
from meeplehall.api.schema import SCHEMA
from meeplehall.hall import Hall
from meeplehall.hall.config import ServiceConfig
from meeplehall.hall.limits import Limits
from meeplehall.store.redis.keys import Keys
from meeplehall.store.store import Store
from tests.compiled.generating import LEFT_OUT, Generator
from tests.support.operations import OPERATIONS
from tests.support.playing import (
    SHORT_PILE,
    legal_moves,
    once,
    open_table,
    play_on,
    shuffled_deck,
    start_game,
)

CONFIG = ServiceConfig(limits=Limits(query_cost=10**8, query_aliases=1000), has_quotas=False)


@pytest.fixture(scope="module")
def scene(service):
    """Games in every state. Nothing that is asked below changes them."""
    ada, ben = people = [service.guest("Adá \u2603"), service.guest('"Ben"')]
    waiting = open_table(ada, seats=3)
    parade = play_on(people, start_game(people, visibility="UNLISTED"), moves=6)
    tiles = play_on(people, start_game(people, "Carcassonne", {"farmers": True}), moves=9)
    ada.ok("Say", gameId=parade["id"], text="</script> \U0001f3b2")
    finished = [start_game(people, "Carcassonne", {"tiles": SHORT_PILE})]
    finished.append(start_game(people, rules={"deck": shuffled_deck(1)}))
    for game in finished:
        play_on(people, game)
        once(ada, game, status="FINISHED")

    _, move = legal_moves(ada.look(parade))[0]
    ada.ok("PlayCard", **move, requestId="made")
    ids = [game["id"] for game in (waiting, parade, tiles, *finished)] + ["game_none"]
    paging = {"first": [LEFT_OUT, 1, 3, 0], "after": [LEFT_OUT] * 4 + [None, "x"]}
    sieves = [LEFT_OUT, {}, {"kind": "PARADE"}, {"statuses": ["PLAYING"], "rated": None}]
    refused = {"gameId": ids, "expectedVersion": [1], "requestId": [LEFT_OUT, None, "new"]}
    roots = [
        ("query", "me", {}),
        ("query", "game", {"id": ids}),
        ("query", "game", {"id": ids}),
        ("query", "gameAt", {"gameId": ids, "version": [0, 1, 2, 5, 9]}),
        ("query", "myGames", {"filter": sieves, **paging}),
        ("query", "chat", {"gameId": ids, **paging}),
        ("query", "gameRecord", {"gameId": ids}),
        ("query", "tileKinds", {}),
        ("mutation", "playCard", {name: [v] for name, v in (move | {"requestId": "made"}).items()}),
        ("mutation", "discardCards", {"cards": [[], [move["card"]] * 2], **refused}),
        ("mutation", "placeMeeple", {"at": ["N"], "figure": [LEFT_OUT, "ABBOT"], **refused}),
        ("subscription", "gameUpdates", {"gameId": ids[3:], "afterVersion": [0, 0, LEFT_OUT, 999]}),
    ]
    return service, roots, [ada.token] * 4 + [ben.token, service.guest().token, None, "wrong"]


def text_of(result):
    """Without the random name under which a fault is logged."""
    return re.sub(r"cause under \w+", "", encoded(process_result(result)).decode())


async def is_compiled(hall, query, variables):
    prepared = await SCHEMA.prepare(
        query, variables, Context(hall, SharedContext(hall), None), None
    )
    return isinstance(getattr(prepared.results, "__self__", None), Execution)


def compare(scene, seeds, roots=None):
    """Counts the kinds of outcome, so that a test can tell that it has tried them."""
    service, all_roots, tokens = scene
    seen = Counter()

    async def results(stream, hall, token, query, variables):
        context = Context(hall, SharedContext(hall), token)
        async with aclosing(await stream(SCHEMA, query, variables, context)) as source:
            return [
                (isinstance(result, PreExecutionError), text_of(result)) async for result in source
            ]

    async def run():
        hall = Hall(store := Store(service.redis_url, Keys("meeplehall")), CONFIG)
        for rng in map(Random, seeds):
            keyword, name, arguments = rng.choice(roots or all_roots)
            made = Generator(rng).operation(keyword, name, arguments)
            call = hall, rng.choice(tokens), *made
            stock = await results(strawberry.Schema.stream, *call)
            assert await results(type(SCHEMA).stream, *call) == stock, made
            errors = [e for _, text in stock for e in json.loads(text).get("errors", ())]
            depth = max((len(error.get("path", ())) for error in errors), default=None)
            kind = {None: "fine", 0: "invalid", 1: "refused"}.get(depth, "failed within")
            seen[kind if await is_compiled(hall, *made) else "uncovered"] += 1
        await store.close()

    asyncio.run(run())
    return seen


@pytest.mark.sampled(4)
@pytest.mark.parametrize("part", range(4))
def test_generated_operations(scene, part):
    seen = compare(scene, range(100 * part, 100 * (part + 1)))
    assert seen["fine"] > 40, seen
    assert seen["refused"] > 3, seen
    assert seen["uncovered"] > 0, seen


def fail(card):
    raise RuntimeError("A fault.")


@pytest.mark.parametrize(
    "broken",
    [
        fail,
        lambda card: None,
        lambda card: Card(color=None, value=None),
        lambda card: Card(color="MAUVE", value=2**31),
    ],
)
def test_a_fault_below_the_top_is_reported_alike(scene, monkeypatch, broken):
    monkeypatch.setattr(Card, "of", broken)
    # Which of several faults is met first depends on where a time slice ends.
    for module in "stock", "compiled.rendering", "compiled.selections":
        monkeypatch.setattr(f"meeplehall.api.{module}.SLICE_SECONDS", 60)
    _, roots, _ = scene
    seen = compare(scene, range(60), [root for root in roots if root[1] == "playCard"])
    assert seen["failed within"] > 3, seen


@pytest.mark.parametrize("name", ["PlayCard", "PlaceTile", "Game", "GameUpdates", "MyGames"])
def test_the_examples_are_compiled(idle, name):
    variables = {"id": "g", "gameId": "g", "x": 0, "y": 1, "rotation": 0}
    variables["card"] = {"color": "RED", "value": 1}
    hall = Hall(Store(idle.redis_url, Keys("meeplehall")), ServiceConfig())
    assert asyncio.run(is_compiled(hall, OPERATIONS[name], variables))
