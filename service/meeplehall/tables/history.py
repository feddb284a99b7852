"""From a log to the versions that it makes. Live play and replays both go this one way."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from meeplehall.games.protocol import Step
from meeplehall.tables import commands, seating, turns
from meeplehall.tables.commands import Entry
from meeplehall.tables.events import PlayerJoined, TableOpened
from meeplehall.tables.match import HOST, Match
from meeplehall.tables.players import built_in_bot


def advance(match: Match | None, entry: Entry) -> Step[Match]:
    """The next version, or a Refusal."""
    if isinstance(entry.command, commands.Open):
        return _open(entry, entry.command)
    assert match is not None, "A log begins with Open."
    stamped = replace(match, version=match.version + 1, revision=entry.revision, at=entry.at)
    return _obey(stamped, entry.command)


def replay(entries: Iterable[Entry], match: Match | None = None) -> Iterator[Step[Match]]:
    """Each version that the entries make, from `match` on or from nothing."""
    for entry in entries:
        step = advance(match, entry)
        match = step.state
        yield step


def _open(entry: Entry, command: commands.Open) -> Step[Match]:
    match = Match(
        id=command.game_id,
        version=1,
        revision=entry.revision,
        at=entry.at,
        table=command.table,
        options=command.options,
        invite_code=command.invite_code,
        secret=command.secret,
        players=(command.host,),
    )
    return Step(match, [TableOpened(None, command.table), PlayerJoined(HOST, command.host)])


def _obey(match: Match, command: commands.Command) -> Step[Match]:
    """`match` already bears the number of the version that is being made."""
    match command:
        case commands.Join(player):
            return seating.join(match, player)
        case commands.AddBot(by, level):
            seating.check_host(match, by, "add a bot")
            return seating.join(match, built_in_bot(level))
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
        case commands.Play(by, move, expected_version):
            seat = turns.seat_for_move(match, by)
            turns.check_fresh(match, expected_version)
            return turns.play(match, seat, move)
        case commands.PlayForBot(seat, move):
            return turns.play(match, seat, move)
        case commands.Finish(outcome):
            return turns.finish(match, outcome)
