"""The games on offer. The store decodes by these unions, so a new game joins each of them."""

from typing import Any, TypeAlias

from meeplehall.games import carcassonne, parade, protocol

Options: TypeAlias = parade.Options | carcassonne.Options
State: TypeAlias = parade.State | carcassonne.State
Move: TypeAlias = parade.Move | carcassonne.Move
View: TypeAlias = parade.View | carcassonne.Position
ScoreLine: TypeAlias = parade.ColorScore | carcassonne.FeatureScore
FinalEvent: TypeAlias = parade.DiscardsRevealed | carcassonne.FeatureScored

Outcome: TypeAlias = protocol.Outcome[ScoreLine, FinalEvent]
AnyRules: TypeAlias = protocol.Rules[Any, Any, Any, Any]

_RULES: dict[type, AnyRules] = {
    parade.Options: parade.RULES,
    carcassonne.Options: carcassonne.RULES,
}
GAMES = tuple(_RULES.values())


def rules_for(options: Options) -> AnyRules:
    return _RULES[type(options)]
