import subprocess
import sys
from collections import Counter
from functools import partial
from itertools import islice
from random import Random

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from msgspec.structs import asdict
from pettingzoo.test import api_test, seed_test

from meeplehall.envs import as_bot, carcassonne_env, parade_env
from meeplehall.envs.catalog import ENCODINGS
from meeplehall.games import carcassonne, parade
from meeplehall.games.carcassonne import ALL_KINDS, Figure, Goods
from meeplehall.games.carcassonne.geometry import FACING, SIDES, Square
from meeplehall.games.carcassonne.pile import stacks
from meeplehall.lab import samples
from meeplehall_workers.bots.carcassonne.rules.faces import MOST_PIECES
from tests.bots.carcassonne_games import WHOLE_BOX

whole_box_env = partial(carcassonne_env, **asdict(WHOLE_BOX))
ENVS = {
    "parade": parade_env,
    "parade for six": partial(parade_env, 6),
    "parade with built-in bots": partial(parade_env, 4, bots={0: "greedy", 2: "hard:1batches"}),
    "carcassonne": carcassonne_env,
    "the whole box for six": partial(whole_box_env, 6),
    "carcassonne with a built-in bot": partial(whole_box_env, bots={0: "medium"}),
}
every_env = pytest.mark.parametrize("new_env", ENVS.values(), ids=ENVS)
both_games = pytest.mark.parametrize(
    ("new_env", "rules"),
    [(parade_env, parade.RULES), (whole_box_env, carcassonne.RULES)],
    ids=["parade", "carcassonne"],
)


def turns(env, seed=0):
    """Plays a game at random, and yields before each move its agent, observation and action."""
    rng = Random(seed)
    env.reset(seed=seed)
    while not any(env.terminations.values()):
        observation = env.last()[0]
        action = rng.choice(np.flatnonzero(observation["action_mask"]))
        yield env.agent_selection, observation, action
        env.step(action)


@pytest.mark.sampled(3)
@every_env
@pytest.mark.filterwarnings("ignore::UserWarning")  # Advice, such as to use no Dict spaces.
def test_pettingzoo_accepts_the_environment(new_env):
    api_test(new_env())
    seed_test(new_env)


@both_games
def test_the_mask_allows_one_action_for_each_legal_move(new_env, rules):
    env = new_env(3)
    for number, (agent, observation, _) in enumerate(turns(env)):
        view = env.view(agent)
        if number % 5 == 0 or rules is parade.RULES:
            game = next(samples(view))
            actions = np.flatnonzero(observation["action_mask"]).tolist()
            moves = [ENCODINGS[type(game)].move(game, action) for action in actions]
            assert Counter(moves) == Counter(rules.legal_moves(view))
        assert not any(env.observe(a)["action_mask"].any() for a in env.agents if a != agent)


@both_games
def test_an_observation_follows_from_the_view_alone_so_a_policy_plays_as_a_bot(new_env, rules):
    env, seen = new_env(3), []
    for number, (agent, observation, action) in enumerate(turns(env)):
        if number % 5 == 0 or rules is parade.RULES:
            view = env.view(agent)
            moves = rules.legal_moves(view)
            choose = as_bot(lambda shown, action=action: seen.append(shown) or action)
            assert choose(view, moves) in moves
            assert data_equivalence(seen.pop(), observation)


def test_a_parade_agent_observes_its_own_cards_and_those_face_up():
    env = parade_env(3)
    for _ in turns(env):
        for seat, agent in enumerate(env.agents):
            view, numbers = env.view(agent), env.observe(agent)["observation"]
            rows = numbers[:-2].reshape(-1, 66)
            cards = [{parade.ALL_CARDS[card] for card in np.flatnonzero(row)} for row in rows]
            collected = view.collected[seat:] + view.collected[:seat]
            assert view.seat == seat
            assert cards == list(map(set, (view.hand, view.parade, view.discards, *collected)))
            assert rows[1, parade.ALL_CARDS.index(view.parade[-1])] == 1
            assert numbers[-2] == view.deck_size
            assert numbers[-1] - 1 == (-1 if view.plays_left is None else view.plays_left)


def test_a_carcassonne_agent_observes_the_position_with_its_own_seat_first():
    env, kinds = whole_box_env(3), ["", *ALL_KINDS]
    figures = [Figure.MEEPLE, Figure.BIG_MEEPLE, Figure.BUILDER, Figure.PIG, Figure.ABBOT]
    edges = ["", "CITY", "ROAD", "FIELD", "RIVER", "RIVER", "RIVER"]
    for _ in islice(turns(env), 0, None, 12):
        view, seen = env.view("player_1"), env.observe("player_1")["observation"]
        board, seats = view.board, [1, 2, 0]
        laid = [row for row in seen["tiles"].tolist() if row[2]]
        for tile, (x, y, kind, turned, owner, action) in zip(board.tiles, laid, strict=True):
            assert (kinds[kind], x, y, 90 * turned) == (tile.kind, tile.x, tile.y, tile.rotation)
            standing = (seats[owner - 1], figures[action // MOST_PIECES]) if owner else None
            assert standing == (tile.meeple and (tile.meeple.seat, tile.meeple.figure))
        sites = {Square(*row[:2]): row[2:] for row in seen["sites"].tolist() if any(row)}
        assert set(sites) == set(board.frontier())
        for square, codes in sites.items():
            facing = {s: t.face.edges[FACING[s]] for s, t in board.neighbours(square).items()}
            assert [edges[code] for code in codes] == [facing.get(side, "") for side in SIDES]
        assert seen["seats"].tolist() == [
            [
                view.scores[seat],
                view.meeples_left(seat),
                *(not view.squares_of(seat, figure) for figure in (Figure.ABBOT, *figures[1:4])),
                *(view.goods_of(seat, kind) for kind in Goods),
            ]
            for seat in seats
        ]
        unseen = Counter(kind for stack in stacks(WHOLE_BOX) for kind in stack)
        unseen -= Counter([*(tile.kind for tile in board.tiles[1:]), view.drawn, *view.discarded])
        assert seen["unseen"].tolist() == [unseen[kind] for kind in ALL_KINDS]
        drawn = kinds.index(view.drawn or "")
        turn = [seats.index(view.mover), drawn, view.tiles_left, view.is_second_turn]
        assert seen["turn"].tolist() == turn


@pytest.mark.parametrize(("new_env", "best"), [(parade_env, min), (carcassonne_env, max)])
def test_the_winner_gets_one_and_the_rewards_sum_to_nothing(new_env, best):
    env = new_env(3)
    assert list(turns(env, seed=1))
    scores = env.infos["player_0"]["scores"]
    assert list(env.rewards.values()) == [1 if s == best(scores) else -0.5 for s in scores]


def test_tied_winners_share_the_rewards_of_their_places():
    env = parade_env(3)
    assert list(turns(env, seed=510))  # This game ends in a tie.
    assert sorted(env.rewards.values()) == [-0.5, 0.25, 0.25]


@pytest.mark.parametrize("new_env", [parade_env, carcassonne_env])
def test_a_built_in_bots_seat_has_no_agent_and_the_bot_plays_to_win(new_env):
    env, leads = new_env(bots={0: "medium"}), []
    for seed in range(3):
        assert {agent for agent, _, _ in turns(env, seed)} == {"player_1"}
        leads.append(env.infos["player_1"]["lead"])
    assert env.possible_agents == ["player_1"]
    assert max(leads) < 0


@both_games
def test_an_illegal_action_raises_and_changes_nothing(new_env, rules):
    env = new_env()
    with pytest.raises(RuntimeError, match="reset"):
        env.step(0)
    env.reset(seed=0)
    before, scribbled = env.last()[0], env.last()[0]["action_mask"]
    forbidden = np.flatnonzero(scribbled == 0)
    scribbled[:] = 1
    for action in (*forbidden, -1, len(scribbled), 2**70, None, 1.5, "0"):
        with pytest.raises(ValueError, match=r"is illegal|a whole number"):
            env.step(action)
    assert data_equivalence(env.last()[0], before)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"players": 6}, "2 to 5 players"),
        ({"farmer": True}, "no rule 'farmer'"),
        ({"farmers": "no"}, "True or False"),
        ({"bots": {2: "easy"}}, "names 2"),
        ({"bots": ["easy"]}, "a name for a seat"),
        ({"bots": {1: "clever"}}, "not a level"),
        ({"bots": {1: "absent.py"}}, "no file"),
        ({"bots": {0: "easy", 1: "easy"}}, "Every seat"),
    ],
)
def test_a_bad_argument_is_refused_with_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        carcassonne_env(**arguments)


def test_without_the_extra_the_import_names_it():
    script = "import sys; sys.modules['pettingzoo'] = None; import meeplehall.envs"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "pip install 'meeplehall[rl]'" in result.stderr


def test_no_agent_moves_for_a_bot_that_failed(tmp_path):
    file = tmp_path / "failing_bot.py"
    file.write_text("def choose(view, moves):\n    raise KeyError('broken')\n")
    env = parade_env(bots={1: str(file)})
    env.reset(seed=0)
    with pytest.raises(KeyError, match="broken"):
        env.step(env.last()[0]["action_mask"].argmax())
    with pytest.raises(RuntimeError, match="reset"):
        env.last()
    env.reset(seed=0)
    assert env.last()[0]["action_mask"].sum() == 5
