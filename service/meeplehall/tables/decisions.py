"""A game's turns as its players met them, for a review."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from meeplehall.games.catalog import Move, View
from meeplehall.games.protocol import Phase
from meeplehall.tables.commands import Entry, Play, PlayForBot
from meeplehall.tables.history import replay
from meeplehall.tables.sight import view_from
from meeplehall.tables.turns import seat_for_move


@dataclass(frozen=True)
class Decision:
    version: int
    """The version that its first move made."""
    seat: int
    view: View
    moves: tuple[Move, ...]


def decisions(log: Sequence[Entry]) -> list[Decision]:
    made: list[Decision] = []
    for step, entry in zip(replay(log), log[1:], strict=False):
        before, command = step.state, entry.command
        if before.turn is None or not isinstance(command, Play | PlayForBot):
            continue
        if before.turn.phase is Phase.PLACE_MEEPLE:  # The second half of a turn.
            made[-1] = replace(made[-1], moves=(*made[-1].moves, command.move))
            continue
        seat = seat_for_move(before, command.by) if isinstance(command, Play) else command.seat
        made.append(Decision(before.version + 1, seat, view_from(before, seat), (command.move,)))
    return made
