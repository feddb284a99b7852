"""What holds in every game, checked all through seeded games of random moves.

A new game joins by describing itself in a class like the two here, and listing its tables.
"""

import random
from collections import Counter
from itertools import combinations, product

import msgspec
import pytest

from meeplehall.games import carcassonne, catalog, parade
from meeplehall.games.carcassonne import Figure, PlaceMeeple, PlaceTile, Spot, Variant
from meeplehall.games.carcassonne.events import (
    FeatureScored,
    GoodsTaken,
    MeeplePlaced,
    MeepleReturned,
)
from meeplehall.games.carcassonne.features import feature_of
from meeplehall.games.carcassonne.tiles import INN_TILES, LAND_TILES, RIVER_TILES, TRADER_TILES
from meeplehall.games.protocol import Phase
from meeplehall.refusals import Refusal
from tests.rules.tables import Table, chance


class ParadeFacts:
    @staticmethod
    def check_nothing_is_lost(game):
        state = game.state
        piles = (state.deck, state.parade, *state.hands, *state.collected, *state.discards)
        assert sorted(card for pile in piles for card in pile) == sorted(parade.ALL_CARDS)

    @staticmethod
    def moves_to_try(game, lots):
        some = {*game.state.hands[game.turn.seats[0]], *lots.sample(parade.ALL_CARDS, 2)}
        plays = map(parade.PlayCard, parade.ALL_CARDS)
        return [*plays, *map(parade.DiscardCards, combinations(sorted(some), 2))]

    @staticmethod
    def meaning(game, move):
        return frozenset(move.cards) if isinstance(move, parade.DiscardCards) else move


class CarcassonneFacts:
    @staticmethod
    def check_nothing_is_lost(game):
        position = game.state.position
        box = Counter(LAND_TILES)
        if position.variant.river:
            box += Counter(RIVER_TILES)
            box["D"] -= 1
        box += Counter(INN_TILES * position.variant.inns_and_cathedrals)
        box += Counter(TRADER_TILES * position.variant.traders_and_builders)
        laid = [tile.kind for tile in position.board.tiles]
        drawn = [position.drawn] if position.drawn else []
        assert Counter([*laid, *drawn, *position.discarded, *game.state.pile]) == box
        assert position.tiles_left == len(game.state.pile)

        standing, points = {}, Counter()
        for event in game.log:
            if isinstance(event, MeeplePlaced):
                standing[event.square] = event.meeple
            elif isinstance(event, MeepleReturned):
                assert standing.pop(event.square) == event.meeple
            elif isinstance(event, FeatureScored):
                points.update(dict.fromkeys(event.owners, event.points))
        assert position.board.figures == standing
        out = Counter((meeple.seat, meeple.figure) for meeple in standing.values())
        for seat, score in enumerate(position.scores):
            assert 0 <= position.meeples_left(seat) == 7 - out[seat, Figure.MEEPLE]
            assert position.has_abbot(seat) + out[seat, Figure.ABBOT] == position.variant.abbots
            assert score == points[seat]
            assert out[seat, Figure.BIG_MEEPLE] <= position.variant.inns_and_cathedrals
            assert out[seat, Figure.BUILDER] <= position.variant.traders_and_builders
            assert out[seat, Figure.PIG] <= position.variant.traders_and_builders

        taken = [(event.seat, kind) for event in game.seen(GoodsTaken) for kind in event.goods]
        assert sorted(taken) == [(token.seat, token.kind) for token in position.goods]
        assert Counter(kind for _, kind in taken) == Counter(
            piece.goods
            for tile in position.board.tiles
            for piece in tile.face.pieces
            if piece.goods and feature_of(position.board, tile.square, piece).is_complete
        )

    @staticmethod
    def moves_to_try(game, lots):
        near = lots.choice(game.state.position.board.tiles).square.block()
        return [
            *(PlaceTile(x, y, rotation) for x, y in near for rotation in (0, 90, 180, 270)),
            *(PlaceMeeple(spot, figure) for spot in Spot for figure in Figure),
            carcassonne.SkipMeeple(),
            carcassonne.RecallAbbot(),
        ]

    @staticmethod
    def meaning(game, move):
        """Only one spot of a feature is listed, but any of them names it."""
        if isinstance(move, PlaceMeeple) and game.turn.phase is Phase.PLACE_MEEPLE:
            return game.state.position.board.tiles[-1].face.piece_at.get(move.at), move.figure
        return move


def tables():
    for seats, seed in product(parade.RULES.seats, range(3)):
        yield pytest.param(ParadeFacts, parade.Options(), seats, id=f"parade-{seats}-deal{seed}")
    base = product(carcassonne.RULES.seats, *[(False, True)] * 3, [False], [False])
    expanded = [
        (2, False, False, False, True, False),
        (6, True, True, True, True, False),
        (2, False, False, False, False, True),
        (5, True, True, True, False, True),
        (2, True, False, True, True, True),
        (3, False, True, False, True, True),
        (6, True, True, True, True, True),
    ]
    for seats, *chosen in [*base, *expanded]:
        names = [name for name, on in zip(Variant.__struct_fields__, chosen, strict=True) if on]
        options = carcassonne.Options(Variant(*chosen))
        name = "-".join(["carcassonne", str(seats), *names])
        yield pytest.param(CarcassonneFacts, options, seats, id=name)


def is_accepted(game, seat, move):
    try:
        game.rules.play(game.state, seat, move)
    except Refusal:
        return False
    return True


def check_only_listed_moves_are_accepted(game, facts, seats, lots):
    mover = game.turn.seats[0]
    listed = game.legal_moves(mover)
    meanings = {facts.meaning(game, move) for move in listed}
    assert len(meanings) == len(listed) > 0
    for move in [*listed, *facts.moves_to_try(game, lots)]:
        assert is_accepted(game, mover, move) == (facts.meaning(game, move) in meanings), move
    for seat in set(range(seats)) - set(game.turn.seats):
        assert not is_accepted(game, seat, listed[0])


def stored(value, as_type):
    return msgspec.json.decode(msgspec.json.encode(value), type=as_type)


@pytest.mark.sampled(3)
@pytest.mark.parametrize(("facts", "options", "seats"), list(tables()))
def test_a_game_of_random_moves_keeps_the_rules(facts, options, seats, request):
    seed = request.node.name
    rules, lots = catalog.rules_for(options), random.Random(seed)
    first_seat = lots.randrange(seats)
    game = Table(rules, rules.start(options, seats, first_seat, chance(seed)))
    copy = Table(rules, rules.start(options, seats, first_seat, chance(seed)))

    while game.turn:
        check_only_listed_moves_are_accepted(game, facts, seats, lots)
        seat = lots.choice(game.turn.seats)
        move = lots.choice(game.legal_moves(seat))
        game.move(move, seat)
        facts.check_nothing_is_lost(game)

        # The copy goes through JSON before each move, as a stored game does.
        copy.state = stored(copy.state, catalog.State)
        copy.move(stored(move, catalog.Move), seat)
        assert copy.state == game.state

    outcome = game.outcome
    assert copy.log == game.log
    assert stored(copy.outcome, catalog.Outcome) == outcome
    assert tuple(sum(line.points for line in lines) for lines in outcome.sheet) == outcome.scores
    assert len(outcome.scores) == len(outcome.ranks) == seats
    assert outcome.winners
