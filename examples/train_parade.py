"""Trains a Parade agent by policy gradient, in NumPy, until it beats the RANDOM bot.

It needs the extra `meeplehall[rl]`. docs/bots/environments.md describes the observations.
"""

from itertools import combinations

import numpy as np

from meeplehall.envs import parade_env

COLOR, VALUE = np.divmod(np.arange(66), 11)
PAIRS = np.array(list(combinations(range(4), 2)))
GAMES_A_ROUND, TEST_GAMES, TARGET = 50, 400, 0.75


def features(observation):
    """The legal actions, and for each a row that sums up the cards that it would collect."""
    hand, place, _, mine, theirs = observation["observation"][:-2].reshape(-1, 66)
    actions = np.flatnonzero(observation["action_mask"])
    if actions[0] < 66:
        card = actions[:, None]
        is_like = (COLOR[card] == COLOR) | (VALUE[card] >= VALUE)
        gained, spent = is_like & (place > VALUE[card]), VALUE[actions]
    else:
        gained, spent = np.tile(hand, (len(actions), 1)), np.zeros(len(actions))
        np.put_along_axis(gained, np.flatnonzero(hand)[PAIRS], 0, axis=1)
    is_led = (mine - theirs).reshape(6, 11).sum(axis=1)[COLOR] > 0
    worths = np.column_stack([is_led, ~is_led, is_led * VALUE / 5, ~is_led * VALUE / 5])
    return actions, np.column_stack([gained @ worths, spent / 5])


def play(env, weights, rng):
    """One game: the agent's reward and lead, and the gradient of its choices' log-probability."""
    env.reset(seed=int(rng.integers(2**63)))
    gradient = np.zeros_like(weights)
    while True:
        observation, reward, is_over, _, info = env.last()
        if is_over:
            return reward, info["lead"], gradient
        actions, rows = features(observation)
        scores = rows @ weights
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        choice = rng.choice(len(actions), p=chances)
        gradient += rows[choice] - chances @ rows
        env.step(actions[choice])


def train(seed=0):
    """Gives the weights, once they win `TARGET` of games that they were not trained on."""
    envs = [parade_env(bots={seat: "random"}) for seat in (0, 1)]
    weights, rng = np.zeros(5), np.random.default_rng(seed)

    def play_games(games):
        results = [play(envs[game % 2], weights, rng) for game in range(games)]
        rewards, leads, gradients = map(np.array, zip(*results, strict=True))
        return (rewards.mean() + 1) / 2, leads, gradients

    games = tested = 0
    while tested < TARGET:
        wins, leads, gradients = play_games(GAMES_A_ROUND)
        games += GAMES_A_ROUND
        print(f"{games:5} games: wins {wins:.0%}, leads by {leads.mean():+.1f}")
        weights += 0.2 * (leads - leads.mean()) / leads.std() @ gradients / GAMES_A_ROUND
        if wins > TARGET:
            tested = play_games(TEST_GAMES)[0]
            print(f"It wins {tested:.0%} of {TEST_GAMES} new games against RANDOM.")
    return weights


if __name__ == "__main__":
    print("Weights:", train().round(2))
