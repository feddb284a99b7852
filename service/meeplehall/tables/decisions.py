"""A game's turns as its players met them, for a review."""

from dataclasses import dataclass, replace

from meeplehall.games.catalog import Move, View
from meeplehall.tables.match import Match
from meeplehall.tables.turns import dealt


@dataclass(frozen=True)
class Decision:
    version: int
    """The version that its first move made."""
    seat: int
    view: View
    moves: tuple[Move, ...]


def decisions(match: Match) -> list[Decision]:
    """Leaves out turns that were taken back, and half a turn that a resignation cut short."""
    rules, state, turns = match.rules, dealt(match).state, list[Decision]()
    for made in match.moves:
        if made.begins_a_turn:
            turns.append(Decision(made.version, made.seat, rules.view(state, made.seat), ()))
        turns[-1] = replace(turns[-1], moves=(*turns[-1].moves, made.move))
        state = rules.play(state, made.seat, made.move).state
    due = rules.turn(state)
    return turns[:-1] if due and not due.phase.begins_a_turn else turns
