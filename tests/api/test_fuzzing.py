"""Schemathesis against the running server, with real ids and tokens."""

from random import Random

import pytest
import schemathesis
from graphql import IntValueNode, StringValueNode, Visitor, visit
from hypothesis import HealthCheck, Phase, given, settings

from meeplehall.refusals import ErrorCode
from tests.support.operations import ROOT
from tests.support.playing import SHORT_PILE, once, open_table, play_on, start_game

SCHEMA = schemathesis.graphql.from_path(ROOT / "schema" / "schema.graphql")
OPERATIONS = [result.ok() for result in SCHEMA.get_all_operations()]


@pytest.fixture(scope="module")
def world(service):
    """Two players with games in each state, and the real values that an argument may take."""
    people = service.guests(2)
    short = {"tiles": SHORT_PILE}
    games = [
        open_table(people[0], seats=6, visibility="PUBLIC"),
        start_game(people),
        start_game(people, "Carcassonne"),
        play_on(people, start_game(people, "Carcassonne", {"abbots": True}), moves=1),
        once(
            people[0], play_on(people, start_game(people, "Carcassonne", short)), status="FINISHED"
        ),
    ]
    game_ids = [game["id"] for game in games]
    player_ids = [people[1].id, people[0].ok("CreateBot", name="Robo")["player"]["id"]]
    real = {
        "id": game_ids,
        "gameId": game_ids,
        "playerId": player_ids,
        "botId": player_ids,
        "inviteCode": [game["inviteCode"] for game in games],
        "kind": SHORT_PILE,
        "drawnTile": SHORT_PILE,
        "thinkMs": [1],
        "seats": [2, 3],
        "first": [1, 20],
        "version": [1, 2, 3],
        "value": range(11),
        "rotation": [0, 90, 180, 270],
        "x": [-1, 0, 1],
        "y": [-1, 0, 1],
    }
    return [*people, people[0], service.anonymous()], real


class MadeReal(Visitor):
    """Swaps most generated values for real ones, so that requests get past the first check."""

    def __init__(self, real, rng):
        super().__init__()
        self.real, self.rng, self.swaps = real, rng, 0

    def enter_argument(self, node, *context):
        if node.name.value not in self.real or self.rng.random() < 0.15:
            return None
        self.swaps += 1
        value = self.rng.choice(self.real[node.name.value])
        kind = IntValueNode if isinstance(value, int) else StringValueNode
        return type(node)(name=node.name, value=kind(value=str(value)))

    enter_object_field = enter_argument


@pytest.mark.sampled(4)
@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_every_error_has_one_of_the_contracts_codes(service, world, operation):
    (callers, real), rng = world, Random(operation.label)
    if operation.label in ("Mutation.signOut", "Mutation.deleteAccount"):
        callers = service.guests(4)
    made_real = MadeReal(real, rng)
    hooks = schemathesis.hooks.HookDispatcher(scope=schemathesis.hooks.HookScope.TEST)

    @hooks.hook
    def map_body(context, body):
        return visit(body, made_real)

    @given(case=operation.as_strategy(hooks=hooks))
    @settings(
        max_examples=10,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    def check(case):
        response = case.call(base_url=service.url, headers=rng.choice(callers).headers)
        assert response.status_code == 200
        for error in response.json().get("errors", []):
            assert error["extensions"]["code"] in ErrorCode.__members__, error

    check()
    assert made_real.swaps or "gameId" not in operation.definition.raw.args
