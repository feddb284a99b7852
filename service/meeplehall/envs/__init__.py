"""PettingZoo environments, from the extra `meeplehall[rl]`. See docs/bots/environments.md."""

from collections.abc import Mapping
from importlib.util import find_spec

if not (find_spec("pettingzoo") and find_spec("gymnasium")):
    raise ModuleNotFoundError(
        "meeplehall.envs needs PettingZoo. Install it with: pip install 'meeplehall[rl]'",
        name="pettingzoo",
    )

from meeplehall.envs.encoding import Observation
from meeplehall.envs.policies import as_bot
from meeplehall.envs.table import TableEnv
from meeplehall.games import carcassonne, parade

__all__ = ["Observation", "TableEnv", "as_bot", "carcassonne_env", "parade_env"]


def parade_env(players: int = 2, *, bots: Mapping[int, str] | None = None) -> TableEnv:
    """`bots` gives seats to entrants as the arena names them, as in `{1: "medium"}`."""
    return TableEnv(parade.Options(), players, bots or {})


def carcassonne_env(
    players: int = 2, *, bots: Mapping[int, str] | None = None, **rules: bool
) -> TableEnv:
    """The same, with `rules` from the fields of `Variant`, as in `farmers=True`."""
    known = carcassonne.Variant.__struct_fields__
    for rule, is_on in rules.items():
        if rule not in known:
            raise ValueError(f"There is no rule {rule!r}. The rules are {', '.join(known)}.")
        if is_on not in (True, False):
            raise ValueError(f"{rule} is True or False, not {is_on!r}.")
    variant = carcassonne.Variant(**{rule: bool(is_on) for rule, is_on in rules.items()})
    return TableEnv(carcassonne.Options(variant), players, bots or {})
