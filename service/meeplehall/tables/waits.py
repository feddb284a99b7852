"""What a match waits for: people and their bots, or the workers."""

from typing import TypeAlias

from msgspec import Struct

from meeplehall.tables.match import Match, Status


class BotTurn(Struct, frozen=True, tag=True):
    """Named by when the turn began, so that another seat's discard does not outdate it."""

    game_id: str
    seat: int
    since: int


class Scoring(Struct, frozen=True, tag=True):
    game_id: str


Task: TypeAlias = BotTurn | Scoring


def tasks_due(match: Match | None) -> set[Task]:
    if match is None:
        return set()
    if match.status is Status.SCORING:
        return {Scoring(match.id)}
    return {
        BotTurn(match.id, seat, match.turn_began)
        for seat in _owing(match)
        if match.players[seat].level is not None
    }


def players_awaited(match: Match | None) -> set[str]:
    """The ids of those who owe a move, or an answer to a challenge."""
    if match is None:
        return set()
    movers = (match.players[seat] for seat in _owing(match))
    return {player.id for player in (*movers, *match.challenged) if player.level is None}


def _owing(match: Match) -> tuple[int, ...]:
    turn = match.turn
    return turn.seats if turn else ()
