"""The rules of the clock, with the time in the test's hand."""

from datetime import UTC, datetime, timedelta

import pytest

from meeplehall.games import carcassonne, parade
from meeplehall.games.plans import BotLevel
from meeplehall.games.protocol import Phase
from meeplehall.refusals import Refusal
from meeplehall.tables import commands
from meeplehall.tables.history import advance
from meeplehall.tables.match import Status, Table, TimeoutAction
from meeplehall.tables.players import Player
from meeplehall.tables.results import result_of
from meeplehall.tables.sight import view_from
from meeplehall.tables.waits import overdue, tasks_due

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


class Sitting:
    """A started game of players "0", "1" and so on, in which seat 0 moves first."""

    def __init__(self, options, *, people=2, bots=0, idle=1000, **table):
        self.now, self.match = NOON, None
        terms = Table(people + bots, first_seat=0, **table)
        self.do(commands.Open("game", Player("0"), terms, options, "CODE", b"secret", idle))
        for seat in range(1, people):
            self.do(commands.Join(Player(str(seat))))
        for _ in range(bots):
            self.do(commands.AddBot("0", BotLevel.EASY))

    def do(self, command):
        self.match = advance(self.match, commands.Entry(self.now, command)).state

    def move(self, seat=None):
        seat = self.match.turn.seats[0] if seat is None else seat
        move = self.match.rules.legal_moves(view_from(self.match, seat))[0]
        is_bot = self.match.bot_for(seat)
        self.do(commands.PlayForBot(seat, move) if is_bot else commands.Play(str(seat), move))

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)
        for command in overdue(self.match, self.now):
            self.do(command)

    @property
    def seconds_left(self):
        return self.match.deadline and (self.match.deadline - self.now).total_seconds()


def test_a_tile_and_its_figure_share_one_turns_time():
    game = Sitting(carcassonne.Options(), turn_seconds=60)
    game.wait(40)
    game.move()
    assert (game.match.turn.phase, game.seconds_left) == (Phase.PLACE_MEEPLE, 20)
    game.move()
    assert game.seconds_left == 60


def test_time_is_up_at_the_deadline_and_the_turn_is_then_the_bots():
    game = Sitting(parade.Options(), turn_seconds=60)
    game.wait(59.999)
    assert not tasks_due(game.match)
    game.wait(0.001)
    assert [task.seat for task in tasks_due(game.match)] == [0]
    with pytest.raises(Refusal, match="time ran out"):
        game.do(commands.Play("0", parade.PlayCard(view_from(game.match, 0).hand[0])))
    game.move()
    game.move()
    assert (game.match.players_to_move, game.seconds_left) == ((0,), 60)


def test_a_built_in_bot_has_no_clock():
    game = Sitting(
        parade.Options(), people=1, bots=1, turn_seconds=1, on_timeout=TimeoutAction.FORFEIT
    )
    game.move()
    game.wait(500)
    assert (game.match.status, game.match.deadline) == (Status.PLAYING, None)


def test_the_clock_runs_on_through_a_vote_and_starts_anew_after_a_take_back():
    game = Sitting(parade.Options(), turn_seconds=60)
    game.move()
    game.wait(50)
    game.do(commands.RequestUndo("0"))
    assert game.seconds_left == 10
    game.do(commands.AnswerUndo("1", game.match.undo.id, agree=True))
    assert game.seconds_left == 60


def test_a_vote_or_anothers_discard_does_not_outdate_a_bots_job():
    game = Sitting(parade.Options(), people=2, bots=1)
    while game.match.turn.phase is Phase.PLAY_CARD:
        game.move()
    job = tasks_due(game.match)
    game.move(0)
    game.do(commands.RequestUndo("0"))
    assert job
    assert tasks_due(game.match) == job


def test_all_who_owe_a_discard_forfeit_together():
    game = Sitting(parade.Options(), people=3, turn_seconds=60, on_timeout=TimeoutAction.FORFEIT)
    while game.match.turn.phase is Phase.PLAY_CARD:
        game.move()
    game.wait(30)
    game.move(1)
    game.wait(30)
    match = game.match
    result = result_of(match.rules, match.state, match.departures)
    assert (match.status, result.reason, result.outcome.winners) == (
        Status.SCORING,
        "TIMEOUT",
        (1,),
    )


def test_moves_by_bots_and_clocks_do_not_keep_a_table_from_being_abandoned():
    game = Sitting(carcassonne.Options(), idle=200, turn_seconds=60)
    game.wait(50)
    game.move()
    for _ in range(3):
        game.wait(60)
        while tasks_due(game.match):
            game.move()
    game.wait(19)
    assert game.match.status is Status.PLAYING
    game.wait(1)
    assert game.match.status is Status.ABANDONED


def test_a_long_clock_is_not_cut_short_by_the_idle_time():
    game = Sitting(parade.Options(), idle=10, turn_seconds=100)
    game.wait(100)
    assert (game.match.status, game.match.late) == (Status.PLAYING, (0,))


def test_the_one_player_who_stays_wins_however_many_clocks_must_run_out_first():
    game = Sitting(
        parade.Options(), people=6, idle=10, turn_seconds=100, on_timeout=TimeoutAction.FORFEIT
    )
    game.move()
    for _ in range(5):
        while tasks_due(game.match):
            game.move()
        game.wait(100)
    assert game.match.status is Status.SCORING
    assert not game.match.has_left(0)
