"""Two games that differ only in what a viewer may not know give that viewer identical answers.

The viewer asks for every field that the schema has, so a new field is covered once it exists.
It asks by compiled plans, while everybody else at the table subscribes to the same operations.
"""

import json
import re
import zlib
from contextlib import ExitStack
from itertools import islice
from random import Random

import pytest
import redis
from graphql import get_named_type, is_abstract_type, is_leaf_type

from meeplehall.games import parade
from meeplehall.games.carcassonne import PlaceTile
from meeplehall.games.carcassonne.tiles import LAND_TILES
from tests.rules.tables import Carcassonne, Parade
from tests.support.operations import SCHEMA
from tests.support.playing import DECK, start_game
from tests.support.waiting import eventually

STOCK_RUNS = ("stock_runs_total",)
ARGUMENTS = dict.fromkeys(["rating", "establishedRating", "statistics"], "(kind: PARADE)")


def everything(kind, but=None):
    kind = get_named_type(kind)
    if is_leaf_type(kind):
        return ""
    if is_abstract_type(kind):
        kinds = (
            f"... on {each} {everything(each, but)}"
            for each in SCHEMA.get_possible_types(kind)
            if each.name != "Tournament"  # No game's id gives one, and its `status` would conflict.
        )
        return f"{{ __typename {' '.join(kinds)} }}"
    fields = (
        name + ARGUMENTS.get(name, "") + everything(field.type, but)
        for name, field in kind.fields.items()
        if get_named_type(field.type).name != but
    )
    return f"{{ {' '.join(fields)} }}"


def operation(keyword, name, *arguments, but=None):
    field = getattr(SCHEMA, f"{keyword}_type").fields[name]
    declared = ", ".join(f"${each}: {field.args[each].type}" for each in arguments)
    passed = ", ".join(f"{each}: ${each}" for each in arguments)
    if not arguments:
        return f"{keyword} {{ {name} {everything(field.type)} }}"
    return f"{keyword}({declared}) {{ {name}({passed}) {everything(field.type, but)} }}"


LOOK = operation("query", "game", "id")
NODE = operation("query", "node", "id")
UPDATES = operation("subscription", "gameUpdates", "gameId", "afterVersion")
PUSHED = operation("subscription", "gameUpdates", "gameId", but="Player")
"""A player's name must be read. Without any, an update goes by the sink."""
LIVE = operation("subscription", "gameUpdates", "gameId")
PAST = operation("query", "gameAt", "gameId", "version")
MY_GAMES = operation("query", "myGames")
REPLAY = operation("query", "gameReplay", "gameId", "first")
INVITATION = operation("query", "invitation", "inviteCode")
MY_GAME_UPDATES = operation("subscription", "myGameUpdates")
MY_TURNS = operation("subscription", "myTurns")


def as_request(move):
    """The mutation for one of the rules' moves, and its variables."""
    name = type(move).__name__
    variables = {field: getattr(move, field) for field in move.__struct_fields__}
    variables = json.loads(json.dumps(variables, default=as_card))
    return operation("mutation", name[0].lower() + name[1:], "gameId", *variables), variables


def as_card(card):
    return {"color": card.color, "value": card.value}


def all_that_is_told(idle, kind, rules, moves, seats, seat, probes):
    """What the viewer in `seat`, or a spectator, hears in a game of these moves."""
    *people, spectator = idle.guests(seats + 1)
    viewer = spectator if seat is None else people[seat]
    game = start_game(people, kind, rules, visibility="UNLISTED")
    told, stock_runs = [], idle.metrics()[STOCK_RUNS]
    with ExitStack() as stack:
        for person in [*(other for other in (*people, spectator) if other is not viewer), viewer]:
            socket = stack.enter_context(person.socket())
            streams = [socket.subscribe(query, gameId=game["id"]) for query in (PUSHED, LIVE)]
            presents = list(map(next, streams))
        for mover, move in moves:
            query, variables = as_request(move)
            answer = people[mover].ok(query, gameId=game["id"], **variables)
            told += [answer] if mover == seat else []
        told += [presents, *(list(islice(stream, len(moves))) for stream in streams)]
    told.append(now := viewer.ask(LOOK, id=game["id"]))
    assert viewer.ask(NODE, id=game["id"]) == now
    told += [viewer.ask(PAST, gameId=game["id"], version=v) for v in (seats, now["version"])]
    told += viewer.ask(MY_GAMES)["nodes"]
    told += viewer.ask(REPLAY, gameId=game["id"], first=20)["nodes"]
    told.append(viewer.ask(INVITATION, inviteCode=game["inviteCode"]))
    told += viewer.ask(operation("query", "exportMyData"))["nodes"][2:]  # After its token.
    for probe in probes:
        query, variables = as_request(probe)
        told.append(viewer.ask(query, gameId=game["id"], **variables))
        assert told[-1]["error"]
    with viewer.socket() as socket:
        history = socket.subscribe(UPDATES, gameId=game["id"], afterVersion=0)
        told += islice(history, now["version"])
        if seat is not None:
            told.append(next(socket.subscribe(MY_GAME_UPDATES)))
        if seat in now["activeSeats"]:
            told.append(next(socket.subscribe(MY_TURNS)))
    assert idle.metrics()[STOCK_RUNS] == stock_runs
    for name in ("GameRecord", f"Review{kind}"):
        told.append(viewer.send(name, gameId=game["id"]))
        assert "not finished" in json.dumps(told[-1])

    text = json.dumps(told).replace(game["id"], "game").replace(game["inviteCode"], "code")
    text = text.replace(now["shuffleCommitment"], "commitment")
    text = re.sub(r'"revision": "[^"]*"', '"revision": "time"', text)
    for number, person in enumerate(people):
        text = text.replace(person.id, f"player {number}")
    return json.loads(re.sub(r"\d{4}-\d\d-\d\dT[^\"\\]+", "time", text))


def random_moves(table, rng, count):
    moves = []
    while table.turn and len(moves) < count:
        seat = rng.choice(table.turn.seats)
        moves.append((seat, rng.choice(table.legal_moves(seat))))
        table.move(moves[-1][1], seat)
    return moves


@pytest.mark.sampled(5)
@pytest.mark.parametrize("seed", range(12))
def test_parade_hides_hands_discards_and_the_deck(idle, seed):
    rng = Random(seed)
    seats = rng.randint(2, 6)
    seat = None if seed % 4 == 1 else rng.randrange(seats)
    deck = tuple(rng.sample(parade.ALL_CARDS, len(DECK)))
    whole = random_moves(Parade(seats, deck=deck), rng, 100)
    # The game stops part of the way through, amid the discards, or with only the scoring to come.
    moves = whole[: [rng.randrange(len(whole)), len(whole) - 1, len(whole)][seed % 3]]
    table = Parade(seats, deck=deck)
    for mover, move in moves:
        table.move(move, mover)

    others = [other for other in range(seats) if other != seat]
    state = table.state
    hidden = [*state.deck, *(c for s in others for c in state.hands[s] + state.discards[s])]
    rng.shuffle(hidden)
    swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    twin_deck = [swap.get(card, card) for card in deck]
    for other in others:  # Nor may it know in what order another seat was dealt its cards.
        hand = slice(5 * other, 5 * other + 5)
        twin_deck[hand] = twin_deck[hand][::-1]
    twin_moves = [
        (mover, parade.DiscardCards(tuple(swap.get(card, card) for card in move.cards)))
        if isinstance(move, parade.DiscardCards)
        else (mover, move)
        for mover, move in moves
    ]
    probes = [*map(parade.PlayCard, hidden[:4]), parade.DiscardCards(tuple(hidden[:2]))]

    def told(viewer):
        return [
            all_that_is_told(
                idle,
                "Parade",
                {"deck": list(map(as_card, order))},
                made,
                seats,
                viewer,
                probes if viewer == seat else [],
            )
            for order, made in ((deck, moves), (twin_deck, twin_moves))
        ]

    one, twin = told(seat)
    assert one == twin
    if seed == 0:  # The twins do differ, and this way of looking can tell.
        one, twin = told(others[0])
        assert one != twin


@pytest.mark.parametrize("seed", range(3))
def test_carcassonne_hides_the_order_of_the_tiles(idle, seed):
    rng = Random(seed)
    rules = {"farmers": True, "abbots": True}
    pile = rng.sample(LAND_TILES, 30)
    table = Carcassonne(" ".join(pile), **rules)
    moves = random_moves(table, rng, rng.randrange(1, 20))
    shown = len(pile) - table.position.tiles_left
    twin_pile = pile[:shown] + rng.choices(LAND_TILES, k=len(pile) - shown)
    assert twin_pile[shown] != pile[shown]
    probes = [PlaceTile(0, 0, 0), PlaceTile(40, 40, 90)]
    one, twin = (
        all_that_is_told(
            idle, "Carcassonne", rules | {"tiles": tiles}, moves, 2, [0, 1, None][seed], probes
        )
        for tiles in (pile, twin_pile)
    )
    assert one == twin


def test_a_job_holds_ids_and_nothing_of_the_game(idle):
    host = idle.guest()
    game = host.do("CreateParadeGame", table={"firstSeat": 1})
    host.do("AddBot", gameId=game["id"])
    with redis.Redis.from_url(idle.redis_url) as store:
        job = eventually(lambda: store.hgetall(f"rq:job:meeplehall-games-{game['id']}-1-2"))
    function = "meeplehall_workers.jobs.turns.play_bot_turn"
    assert json.loads(zlib.decompress(job[b"data"])) == [function, None, [game["id"], 1, 2], {}]
