"""A game from its start to its result."""

from msgspec.structs import replace

from meeplehall.games.catalog import Move, Outcome, State
from meeplehall.games.chance import Chance
from meeplehall.games.protocol import Step, Turn
from meeplehall.refusals import ErrorCode, Refusal, invalid
from meeplehall.tables.events import GameFinished, GameStarted, PlayEnded, TurnChanged
from meeplehall.tables.match import Match, Status


def start(match: Match) -> Step[Match]:
    seats, first = len(match.players), match.table.first_seat
    if first is None or first >= seats:
        # A stream of its own, since everybody sees this draw.
        first = Chance(match.secret, "first seat").below(seats)
    dealt = match.rules.start(match.options, seats, first, Chance(match.secret, "shuffle"))
    return _moved(match, Step(dealt.state, [GameStarted(first, match.table), *dealt.events]))


def seat_for_move(match: Match, player_id: str) -> int:
    seat = match.seat_of(player_id)
    if seat is None:
        raise Refusal(ErrorCode.FORBIDDEN, "You are watching this game; only its players move.")
    return seat


def no_such_version(version: int, present: int) -> Refusal:
    return Refusal(
        ErrorCode.RESYNC,
        f"This game has no version {version}; it is at {present}. "
        "Subscribe again without afterVersion.",
    )


def check_fresh(match: Match, expected_version: int | None) -> None:
    """Refuses a move that was chosen without sight of the latest one."""
    if expected_version is None:
        return
    present = match.version - 1
    if expected_version > present:
        raise no_such_version(expected_version, present)
    if expected_version < match.moved_at:
        raise Refusal(
            ErrorCode.STALE_VERSION,
            f"The game moved on after version {expected_version}, and is at {present}. "
            "Choose again from there.",
        )


def play(match: Match, seat: int, move: Move) -> Step[Match]:
    if not isinstance(move, match.rules.move_types):
        raise invalid(f"This is a game of {match.rules.name}, which has no such move.")
    if match.state is None:
        raise Refusal(ErrorCode.WRONG_PHASE, "This game has not started: seats are still free.")
    return _moved(match, match.rules.play(match.state, seat, move))


def finish(match: Match, outcome: Outcome) -> Step[Match]:
    if match.status is not Status.SCORING:
        raise Refusal(ErrorCode.WRONG_PHASE, "This game is not waiting for its score.")
    finished = replace(match, status=Status.FINISHED, outcome=outcome)
    return Step(finished, [*outcome.events, GameFinished(None, outcome)])


def _moved(match: Match, step: Step[State]) -> Step[Match]:
    before, turn = match.turn, match.rules.turn(step.state)
    match = replace(
        match,
        state=step.state,
        status=Status.SCORING if turn is None else Status.PLAYING,
        moved_at=match.version,
        turn_began=match.turn_began if _goes_on(before, turn) else match.version,
    )
    if turn is None:
        return Step(match, [*step.events, PlayEnded(None)])
    sole_mover = turn.seats[0] if len(turn.seats) == 1 else None
    return Step(match, [*step.events, TurnChanged(sole_mover, turn)])


def _goes_on(before: Turn | None, after: Turn | None) -> bool:
    """Whether seats are choosing at once, and the rest of them still are."""
    if before is None or after is None:
        return False
    return before.phase is after.phase and set(after.seats) < set(before.seats)
