"""Games that other engines and people played, and the tile set that they were played with."""

import msgspec
import pytest

from meeplehall.games.carcassonne import (
    ALL_KINDS,
    KINDS,
    FeatureKind,
    Goods,
    PlaceMeeple,
    PlaceTile,
    Spot,
    Terrain,
    Variant,
)
from meeplehall.games.carcassonne.board import Figure, piece_for
from meeplehall.games.carcassonne.tiles import INN_TILES, LAND_TILES, RIVER_TILES, TRADER_TILES
from meeplehall.games.parade.events import CardPlayed
from meeplehall.games.protocol import Phase
from meeplehall.refusals import ErrorCode, Refusal
from tests import reference
from tests.rules.tables import Carcassonne, Parade, cards

pytestmark = reference.needed

EDGE_LETTERS = {Terrain.CITY: "C", Terrain.ROAD: "R", Terrain.FIELD: "F", Terrain.RIVER: "W"}


SETS = {"base": LAND_TILES, "river": RIVER_TILES, "inns": INN_TILES, "traders": TRADER_TILES}


def each_of(*file_names):
    """Runs a test for each record, named by its name or its line."""
    records = [record for name in file_names for record in reference.lines(name)]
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
    game.lay(turn["tile"], turn["x"], turn["y"], turn["rotation"])
    if "legalFigures" in turn:
        figures = [move for move in game.legal_moves() if isinstance(move, PlaceMeeple)]
        assert len(figures) == turn["legalFigures"]
    if meeple := turn["meeple"]:
        face = game.position.board.tiles[-1].face
        piece = piece_for(face, Spot(meeple["at"]), Figure(meeple["figure"]))
        assert piece.kind == meeple["feature"]
        game.put(meeple["at"], meeple["figure"])
    elif turn["recallAbbot"]:
        game.recall()
    else:
        game.place_nothing()


def replayed(record, turns):
    """The game after these, its first turns, each checked against the record."""
    tiles = " ".join(turn["tile"] for turn in record["turns"])
    variant = msgspec.structs.asdict(msgspec.convert(record["options"], Variant))
    game = Carcassonne(tiles, seats=record["players"], **variant)
    for number, turn in enumerate(turns):
        if turn.get("discarded"):
            continue
        if "seat" in turn:
            assert game.position.mover == turn["seat"], f"turn {number}"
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
    return game


@each_of("carcassonne.jsonl")
def test_a_carcassonne_game_replays_to_its_recorded_scores(record):
    check_whole_game(record)


@pytest.mark.sampled(3)
@each_of("carcassonne-expansions.jsonl", "carcassonne-expansion-cases.jsonl")
def test_a_game_with_expansions_replays_to_its_recorded_scores_and_goods(record):
    position = check_whole_game(record).position
    seats = range(record["players"])
    assert [{kind: position.goods_of(s, kind) for kind in Goods} for s in seats] == record["goods"]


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
    added = [record["id"] for record in reference.lines("carcassonne-expansion-tiles.json")]
    assert list(ALL_KINDS) == [*KINDS, *added]


@each_of("carcassonne-tiles.json", "carcassonne-expansion-tiles.json")
def test_a_kind_of_tile_is_as_in_the_reference(record):
    kind = ALL_KINDS[record["id"]]
    face = kind.face

    def pieces(feature):
        return [piece for piece in face.pieces if piece.kind is feature]

    def spots(names):
        return sorted(str(name) for name in names if name != "C")

    assert kind.count == record["count"]
    assert kind.id in SETS[record["set"]]
    assert "".join(EDGE_LETTERS[edge] for edge in face.edges.values()) == record["edges"]
    assert spots(face.water) == spots(edge for river in record["rivers"] for edge in river["edges"])
    assert len(pieces(FeatureKind.MONASTERY)) == record["monastery"]
    assert len(pieces(FeatureKind.GARDEN)) == record["garden"]
    assert sorted((spots(road.spots), road.inn) for road in pieces(FeatureKind.ROAD)) == sorted(
        (spots(road["edges"]), road.get("inn", False)) for road in record["roads"]
    )
    assert sorted(
        (spots(city.spots), city.shields, city.cathedral, city.goods)
        for city in pieces(FeatureKind.CITY)
    ) == sorted(
        (spots(city["edges"]), city["shields"], city.get("cathedral", False), city.get("goods"))
        for city in record["cities"]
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
