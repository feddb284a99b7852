"""Taking a turn back, by everyone's consent."""

from msgspec.structs import replace

from meeplehall.games.protocol import Step
from meeplehall.refusals import ErrorCode, Refusal
from meeplehall.tables import turns
from meeplehall.tables.events import TurnsTakenBack, UndoDropped, UndoVoting
from meeplehall.tables.match import Match, UndoRequest


def request(match: Match, seat: int) -> Step[Match]:
    turns.turn_in_play(match)
    if match.table.rated:
        raise Refusal(ErrorCode.FORBIDDEN, "A rated game has no taking back.")
    if match.undo:
        raise Refusal(ErrorCode.WRONG_PHASE, f"Seat {match.undo.seat} has asked to take back.")
    if not any(made.seat == seat for made in match.moves):
        raise Refusal(ErrorCode.WRONG_PHASE, "You have made no move to take back.")
    others = [other for other in range(len(match.players)) if other != seat]
    bots = tuple(other for other in others if match.players[other].level or match.has_left(other))
    voters = tuple(other for other in others if other not in bots)
    return _count(match, seat, UndoRequest(f"undo_{match.id}_{match.version}", seat, voters, bots))


def answer(match: Match, seat: int, undo_id: str, *, agree: bool) -> Step[Match]:
    """A refusal counts from anyone, so whoever asked or agreed can think again."""
    undo = match.undo
    if undo is None or undo.id != undo_id:
        raise Refusal(ErrorCode.NOT_FOUND, "That request to take back is no longer open.")
    if not agree:
        return Step(replace(match, undo=None), [UndoDropped(seat, refused=True)])
    if seat not in undo.waiting_for:
        raise Refusal(ErrorCode.NOT_YOUR_TURN, "You have agreed already.")
    others = tuple(other for other in undo.waiting_for if other != seat)
    return _count(match, seat, replace(undo, waiting_for=others, agreed=(*undo.agreed, seat)))


def _count(match: Match, seat: int, undo: UndoRequest) -> Step[Match]:
    if undo.waiting_for:
        return Step(replace(match, undo=undo), [UndoVoting(seat, undo)])

    first_lost = max(
        place
        for place, made in enumerate(match.moves)
        if made.seat == undo.seat and made.begins_a_turn
    )
    kept, state = match.moves[:first_lost], turns.dealt(match).state
    for made in kept:
        state = match.rules.play(state, made.seat, made.move).state
    taken_back = TurnsTakenBack(undo.seat, match.moves[first_lost].version - 1)
    restored = replace(turns.with_state(match, state), moves=kept, undo=None)
    return turns.carry_on(turns.new_turn(restored), [taken_back])
