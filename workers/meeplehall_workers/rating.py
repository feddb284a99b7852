"""New ratings from a game's ranks, by OpenSkill's Plackett-Luce model with its usual constants."""

from collections.abc import Sequence
from statistics import fmean

from openskill.models import PlackettLuce

from meeplehall.tables.players import Player
from meeplehall.tables.results import Rating

_MODEL = PlackettLuce()


def rate(players: Sequence[Player], before: Sequence[Rating], ranks: Sequence[int]) -> list[Rating]:
    """By seat. A built-in bot that held several seats gets the mean of their results."""
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in before]
    after = [rated for [rated] in _MODEL.rate(teams, ranks=list(map(float, ranks)))]
    new = []
    for player, rating in zip(players, before, strict=True):
        own = [rated for other, rated in zip(players, after, strict=True) if other == player]
        mu, sigma = fmean(each.mu for each in own), fmean(each.sigma for each in own)
        new.append(Rating(mu, sigma, rating.games + 1))
    return new
