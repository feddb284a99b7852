"""Games that other engines and people played, and the tile set that they were played with."""

import pytest

from meeplehall.games.carcassonne import KINDS, FeatureKind, PlaceTile, Terrain
from meeplehall.games.carcassonne.tiles import RIVER_TILES
from meeplehall.games.parade.events import CardPlayed
from meeplehall.games.protocol import Phase
from meeplehall.refusals import ErrorCode, Refusal
from tests import reference
from tests.rules.tables import Carcassonne, Parade, cards

pytestmark = reference.needed

EDGE_LETTERS = {Terrain.CITY: "C", Terrain.ROAD: "R", Terrain.FIELD: "F", Terrain.RIVER: "W"}


def each_of(file_name):
    """Runs a test for each record, named by its name or its line."""
    records = reference.lines(file_name)
    names = [r.get("name") or r.get("id") or f"line-{n}" for n, r in enumerate(records, 1)]
    return pytest.mark.parametrize("record", records, ids=names)


def in_words(names):
    return ", ".join(name.replace("-", " ") for name in names)


@each_of("parade.jsonl")
def test_a_parade_game_replays_to_its_recorded_result(record):
    order = [*(card for hand in record["hands"] for card in hand), *record["parade"]]
    game = Parade(record["players"], deck=cards(in_words(order + record["deck"])))
    for turn in record["turns"]:
        game.play(in_words([turn["card"]]))
    assert [played.taken for played in game.seen(CardPlayed)] == [
        cards(in_words(turn["taken"])) for turn in record["turns"]
    ]
    for seat, pair in enumerate(record["discards"]):
        game.discard(in_words(pair), seat)
    assert game.turn is None
    assert list(game.outcome.scores) == record["final"]
    assert list(game.outcome.winners) == record["winners"]


def take_turn(game, turn):
    if meeple := turn["meeple"]:
        game.lay(turn["tile"], turn["x"], turn["y"], turn["rotation"])
        assert game.position.board.tiles[-1].face.piece_at[meeple["at"]].kind == meeple["feature"]
        game.put(meeple["at"], meeple["figure"])
    elif turn["recallAbbot"]:
        game.lay(turn["tile"], turn["x"], turn["y"], turn["rotation"])
        game.recall()
    else:
        game.play(turn["tile"], turn["x"], turn["y"], turn["rotation"])


def replayed(record, turns):
    """The game after these, its first turns, each checked against the record."""
    tiles = " ".join(turn["tile"] for turn in record["turns"])
    game = Carcassonne(tiles, seats=record["players"], **record["options"])
    for number, turn in enumerate(turns):
        if turn.get("discarded"):
            continue
        if "legalPlacements" in turn:
            placements = game.legal_moves()
            assert len(placements) == turn["legalPlacements"], f"turn {number}"
            assert PlaceTile(turn["x"], turn["y"], turn["rotation"]) in placements
        take_turn(game, turn)
        assert list(game.scores) == turn["scores"], f"turn {number}"
    return game


def check_whole_game(record):
    game = replayed(record, record["turns"])
    assert game.turn is None
    unplaced = [turn["tile"] for turn in record["turns"] if turn.get("discarded")]
    assert list(game.position.discarded) == unplaced
    final = record["final"]
    assert list(game.outcome.scores) == final
    assert list(game.outcome.winners) == [s for s in range(len(final)) if final[s] == max(final)]


@each_of("carcassonne.jsonl")
def test_a_carcassonne_game_replays_to_its_recorded_scores(record):
    check_whole_game(record)


@each_of("carcassonne-cases.jsonl")
def test_a_fault_that_another_engine_shipped_is_not_ours(record):
    check_whole_game(record)
    for turn in record.get("rejected", []):
        game = replayed(record, record["turns"][: turn["beforeTurn"]])
        with pytest.raises(Refusal) as refusal:
            take_turn(game, turn)
        assert refusal.value.code is ErrorCode.ILLEGAL_MOVE
        stopped_at = {"illegal placement": Phase.PLACE_TILE, "illegal figure": Phase.PLACE_MEEPLE}
        assert game.turn.phase is stopped_at[turn["why"]]


def test_we_have_the_reference_kinds_and_no_others():
    assert list(KINDS) == [record["id"] for record in reference.lines("carcassonne-tiles.json")]


@each_of("carcassonne-tiles.json")
def test_a_kind_of_tile_is_as_in_the_reference(record):
    kind = KINDS[record["id"]]
    face = kind.face

    def pieces(feature):
        return [piece for piece in face.pieces if piece.kind is feature]

    def spots(names):
        return sorted(map(str, names))

    assert kind.count == record["count"]
    assert (kind.id in RIVER_TILES) == (record["set"] == "river")
    assert "".join(EDGE_LETTERS[edge] for edge in face.edges.values()) == record["edges"]
    assert spots(face.water) == spots(edge for river in record["rivers"] for edge in river["edges"])
    assert len(pieces(FeatureKind.MONASTERY)) == record["monastery"]
    assert len(pieces(FeatureKind.GARDEN)) == record["garden"]
    assert sorted(spots(road.spots) for road in pieces(FeatureKind.ROAD)) == sorted(
        spots(road["edges"]) for road in record["roads"]
    )
    assert sorted((spots(city.spots), city.shields) for city in pieces(FeatureKind.CITY)) == sorted(
        (spots(city["edges"]), city["shields"]) for city in record["cities"]
    )
    our_fields = [
        (spots(field.spots), sorted(spots(city.spots) for city in face.cities_beside(field)))
        for field in pieces(FeatureKind.FIELD)
    ]
    cities = [spots(city["edges"]) for city in record["cities"]]
    assert sorted(our_fields) == sorted(
        (spots(field["halfEdges"]), sorted(cities[index] for index in field["cities"]))
        for field in record["fields"]
    )
