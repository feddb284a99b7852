"""A match, and the games of one of its deals."""

import random
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from time import perf_counter

from meeplehall.games.catalog import AnyRules, Move, Options, Outcome, State, View, rules_for
from meeplehall.games.chance import Chance
from meeplehall.refusals import Refusal
from meeplehall_workers.arena.entrants import Entrant, OwnBot
from meeplehall_workers.arena.errors import BotFailed
from meeplehall_workers.arena.loading import load_bot, users_traceback
from meeplehall_workers.arena.saving import save_record
from meeplehall_workers.bots.catalog import bots_for


@dataclass(frozen=True)
class Match:
    options: Options
    entrants: tuple[Entrant, ...]
    seed: int
    records: Path | None = None
    """The folder in which to save each game."""

    @property
    def rules(self) -> AnyRules:
        return rules_for(self.options)

    @property
    def has_built_in_bots(self) -> bool:
        return not all(isinstance(entrant, OwnBot) for entrant in self.entrants)

    def load_own_bots(self) -> None:
        for entrant in self.entrants:
            if isinstance(entrant, OwnBot):
                load_bot(entrant.source, entrant.function)

    def load_kernels(self) -> None:
        if self.has_built_in_bots:
            bots_for(self.rules.view_before_start(self.options, len(self.entrants), None)).warm_up()


@dataclass
class Showing:
    """How one entrant did on one deal."""

    wins: list[float] = field(default_factory=list)
    """For each game 1, 0, or its part of a shared win."""
    margins: list[int] = field(default_factory=list)
    """For each game, the points by which it ended better than the best other seat."""
    move_ms: list[float] = field(default_factory=list)


def play_deal(match: Match, deal: int) -> list[Showing]:
    """Plays one shuffle with each entrant in each seat. The result runs by entrant."""
    showings = [Showing() for _ in match.entrants]
    # Who follows whom matters too, and rotating alone would never change it.
    order = list(range(len(match.entrants)))
    Random(f"{match.seed}:{deal}").shuffle(order)
    for shift in range(len(order)):
        seating = order[shift:] + order[:shift]
        seated = [(match.entrants[index], showings[index]) for index in seating]
        outcome, moves = _play_game(match, deal, seated, luck=f"{match.seed}:{deal}:{shift}")
        if match.records:
            file = match.records / f"deal-{deal:04}-{shift}.json"
            names = [entrant.name for entrant, _ in seated]
            save_record(file, match.options, _shuffle(match, deal), names, moves, outcome)
        for seat, (_, showing) in enumerate(seated):
            showing.wins.append((seat in outcome.winners) / len(outcome.winners))
            showing.margins.append(match.rules.lead(outcome.scores, seat))
    return showings


def _shuffle(match: Match, deal: int) -> Chance:
    return Chance(str(match.seed).encode(), f"deal {deal}")


def _play_game(
    match: Match, deal: int, seated: list[tuple[Entrant, Showing]], luck: str
) -> tuple[Outcome, list[tuple[int, Move]]]:
    """The outcome, and each move with its seat."""
    rules = match.rules
    random.seed(luck)  # For users' bots, which are handed no generator.
    rngs = [Random(f"{luck}:{seat}") for seat in range(len(seated))]
    state = rules.start(match.options, len(seated), 0, _shuffle(match, deal)).state
    made = []
    while turn := rules.turn(state):
        seat = turn.seats[0]
        entrant, showing = seated[seat]
        culprit = f"{entrant.name}, in seat {seat} of deal {deal} with seed {match.seed},"
        view = rules.view(state, seat)
        began = perf_counter()
        moves = _ask(entrant, rules, view, rngs[seat], culprit)
        showing.move_ms.append((perf_counter() - began) * 1000)
        for move in moves:
            state = _make(move, rules, state, seat, culprit)
            made.append((seat, move))
    return rules.score(state), made


def _ask(
    entrant: Entrant, rules: AnyRules, view: View, rng: Random, culprit: str
) -> tuple[Move, ...]:
    try:
        return entrant.decide(rules, view, rng)
    except (Exception, SystemExit) as error:
        raise BotFailed(f"{culprit} raised an exception:\n{users_traceback(error)}") from None


def _make(move: object, rules: AnyRules, state: State, seat: int, culprit: str) -> State:
    if not isinstance(move, rules.move_types):
        raise BotFailed(
            f"{culprit} returned {move!r}, which is not a {rules.name} move. "
            "Return one of the moves that the function is given."
        )
    try:
        after: State = rules.play(state, seat, move).state
    except Refusal as refusal:
        raise BotFailed(f"{culprit} returned the illegal move {move!r}. {refusal}") from None
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise BotFailed(f"{culprit} returned the malformed move {move!r}: {error!r}.") from None
    return after
