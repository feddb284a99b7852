"""From a log to the versions that it makes. Live play and replays both go this one way."""

from collections.abc import Iterable, Iterator

from msgspec import UNSET
from msgspec.structs import replace

from meeplehall.games.protocol import Step
from meeplehall.tables import commands, downtime, endings, removals, seating, turns, undoing
from meeplehall.tables.commands import Entry
from meeplehall.tables.events import PlayerJoined, TableOpened
from meeplehall.tables.match import HOST, Match
from meeplehall.tables.players import built_in_bot


def advance(match: Match | None, entry: Entry, past: undoing.Past = ()) -> Step[Match]:
    """The next version, or a Refusal. Each rule is given the match already so numbered."""
    if isinstance(entry.command, commands.Open):
        return _open(entry, entry.command)
    assert match is not None, "A log begins with Open."
    stamped = replace(match, version=match.version + 1, at=entry.at)
    if isinstance(entry.command, commands.Automatic):
        return _automatic(stamped, entry.command)
    stamped = replace(stamped, active_at=entry.at)
    if isinstance(entry.command, commands.Playing):
        return _play(stamped, entry.command, past)
    return _seat(stamped, entry.command)


def replay(entries: Iterable[Entry], match: Match | None = None) -> Iterator[Step[Match]]:
    """Each version that the entries make, from `match` on or from nothing."""
    past, is_whole = list[Step[Match]](), match is None
    for entry in entries:
        step = advance(match, entry, past)
        if is_whole:
            past.append(step)
        match = step.state
        yield step


def _open(entry: Entry, command: commands.Open) -> Step[Match]:
    match = Match(
        id=command.game_id,
        version=1,
        at=entry.at,
        table=command.table,
        options=command.options,
        invite_code=command.invite_code,
        secret=command.secret,
        players=(command.host,),
        is_paired=command.is_paired,
        opened_at=entry.at,
        active_at=entry.at,
        idle_seconds=command.idle_seconds,
        rematch_of=command.rematch_of,
        rotation=command.rotation,
        prelude=command.prelude,
        fixture=command.fixture,
    )
    return Step(match, [TableOpened(None, command.table), PlayerJoined(HOST, command.host)])


def _seat(match: Match, command: commands.Seating) -> Step[Match]:
    match command:
        case commands.Join(player):
            removals.check_not_removed(match, player)
            return seating.join(match, player)
        case commands.TakeAnotherSeat(by):
            return seating.take_another_seat(match, by)
        case commands.AddBot(by, level, skill):
            seating.check_host(match, by, "add a bot")
            return seating.join(match, built_in_bot(level, skill))
        case commands.Challenge(by, player):
            seating.check_host(match, by, "challenge a player")
            return seating.challenge(match, player)
        case commands.WithdrawChallenge(by, player_id):
            seating.check_host(match, by, "withdraw a challenge")
            return seating.end_challenge(match, player_id, declined=False)
        case commands.AnswerChallenge(by, accept):
            if accept:
                return seating.accept_challenge(match, by)
            return seating.end_challenge(match, by, declined=True)
        case commands.Start(by):
            seating.check_host(match, by, "start the game")
            return seating.start_early(match)
        case commands.Leave(by, seat):
            return seating.leave(match, by, seat)
        case commands.Remove(by, player_id):
            return removals.remove(match, by, player_id)
        case commands.Cancel(by):
            seating.check_host(match, by, "cancel the game")
            return seating.cancel(match)


def _play(match: Match, command: commands.Playing, past: undoing.Past) -> Step[Match]:
    named = None if command.seat is UNSET else command.seat
    seat = turns.seat_in_play(match, command.by, named)
    match command:
        case commands.Play(_, move, expected_version):
            turns.check_fresh(match, expected_version)
            turns.check_in_time(match, seat)
            return turns.play(match, seat, move)
        case commands.Resign(by):
            return endings.resign(match, match.seats_in_play(by) if named is None else [seat])
        case commands.RequestUndo():
            return undoing.request(match, undoing.asking_seat(match, command), past)
        case commands.AnswerUndo(_, undo_id, agree):
            return undoing.answer(match, seat, undo_id, past, agree=agree)


def _automatic(match: Match, command: commands.Automatic) -> Step[Match]:
    match command:
        case commands.PlayForBot(seat, move):
            return turns.play_for_bot(match, seat, move)
        case commands.TimeUp():
            return endings.time_up(match)
        case commands.Abandon():
            return endings.abandon(match, None)
        case commands.ForfeitIdle():
            return endings.forfeit_idle(match)
        case commands.CreditDowntime(downtimes):
            return downtime.credit(match, downtimes)
        case commands.Finish(result):
            return endings.finish(match, result)


def version_of(entries: Iterable[Entry]) -> Match:
    """The last version that the entries make."""
    *_, last = replay(entries)
    return last.state
