"""Advice, hints and reviews for Carcassonne."""

from strawberry import ID

from meeplehall.api.context import Info
from meeplehall.api.cost import ADVICE_COST
from meeplehall.api.decorators import about, field, output
from meeplehall.api.errors import UserError
from meeplehall.api.games.carcassonne.board import MeepleOption, Placement
from meeplehall.api.games.carcassonne.positions import CarcassonnePositionInput
from meeplehall.api.play.advice import ReviewedTurn
from meeplehall.games.carcassonne import (
    RULES,
    PlacedTile,
    PlaceMeeple,
    PlaceTile,
    Position,
    RecallAbbot,
)
from meeplehall.games.catalog import Move, View
from meeplehall.games.plans import BotLevel, Plan
from meeplehall.hall.play.advice import Verdict
from meeplehall.refusals import Refusal


@output
class CarcassonneSuggestion:
    """One way to play a turn."""

    placement: Placement = about("Where the tile goes or, if it is laid already, lies.")
    meeple: MeepleOption | None = about("The figure to put on it, if any.")
    recall_abbot: bool = about("Whether to take the abbot back instead.")
    expected_lead: float = about(
        "The points by which the mover is expected to end ahead of the best other seat."
    )

    @classmethod
    def of(cls, plan: Plan[Move], position: View) -> "CarcassonneSuggestion":
        assert isinstance(position, Position)
        first, last = plan.moves[0], plan.moves[-1]
        tile = position.board.tiles[-1]
        if position.drawn and isinstance(first, PlaceTile):
            tile = PlacedTile(position.drawn, first.x, first.y, first.rotation)
        return cls(
            placement=Placement.of(tile),
            meeple=MeepleOption.of(last, tile) if isinstance(last, PlaceMeeple) else None,
            recall_abbot=isinstance(last, RecallAbbot),
            expected_lead=plan.expected_lead,
        )


@output
class CarcassonneAdvice:
    """Ranked moves, or why there are none."""

    moves: list[CarcassonneSuggestion] = about(
        "The choice of that level or skill, then the rest, best first.", length=100
    )
    error: UserError | None = about("Null on success.", default=None)


@output
class CarcassonneReviewedTurn(ReviewedTurn):
    """One turn of a finished game of Carcassonne."""

    played: CarcassonneSuggestion = about("What the seat did.")
    best: CarcassonneSuggestion = about("What a HARD bot would have done.")

    @classmethod
    def of(cls, verdict: Verdict) -> "CarcassonneReviewedTurn":
        return cls(
            version=verdict.decision.version,
            seat=verdict.decision.seat,
            cost=verdict.cost,
            played=CarcassonneSuggestion.of(verdict.played, verdict.decision.view),
            best=CarcassonneSuggestion.of(verdict.best, verdict.decision.view),
        )


@output
class CarcassonneReview:
    """A finished game, turn by turn, or why it is not reviewed."""

    turns: list[CarcassonneReviewedTurn] = about("In the order played.", length=84)
    error: UserError | None = about("Null on success.", default=None)


@output
class CarcassonneQueries:
    @field(cost=ADVICE_COST)
    async def advise_carcassonne(
        self,
        info: Info,
        position: CarcassonnePositionInput,
        level: BotLevel = BotLevel.HARD,
        think_ms: int | None = None,
        skill: int | None = None,
    ) -> CarcassonneAdvice:
        """Ranked moves for a position that the caller keeps; no game is created.

        thinkMs is 500 if left out, and 2000 at most. A `skill` from 1 to 10 takes the place of
        `level`.
        """
        try:
            caller = (await info.context.session()).account
            view = position.read()
            plans = await info.context.hall.advice.advise(caller, view, level, skill, think_ms)
        except Refusal as refusal:
            return CarcassonneAdvice(moves=[], error=UserError.of(refusal))
        return CarcassonneAdvice(moves=[CarcassonneSuggestion.of(plan, view) for plan in plans])

    @field(cost=ADVICE_COST)
    async def hint_carcassonne(
        self,
        info: Info,
        game_id: ID,
        level: BotLevel = BotLevel.HARD,
        think_ms: int | None = None,
        seat: int | None = None,
        skill: int | None = None,
    ) -> CarcassonneAdvice:
        """Advice for the caller's own turn in an unrated game. thinkMs and skill are as for advice.

        A caller who has several seats may name one as `seat`.
        """
        advising = info.context.hall.advice
        try:
            caller = (await info.context.session()).account
            view = await advising.view_for_hint(caller, game_id, RULES, seat)
            plans = await advising.hint(caller, view, level, skill, think_ms)
        except Refusal as refusal:
            return CarcassonneAdvice(moves=[], error=UserError.of(refusal))
        return CarcassonneAdvice(moves=[CarcassonneSuggestion.of(plan, view) for plan in plans])

    @field(cost=ADVICE_COST)
    async def review_carcassonne(
        self, info: Info, game_id: ID, think_ms: int | None = None
    ) -> CarcassonneReview:
        """For each turn of a finished game, the best move and what the one played cost.

        thinkMs is for each turn: 50 if left out, and 500 at most. The answer is kept, so the same
        game and thinkMs give the same review.
        """
        advising = info.context.hall.advice
        try:
            caller = (await info.context.session()).account
            verdicts = await advising.review(caller, game_id, RULES, think_ms)
        except Refusal as refusal:
            return CarcassonneReview(turns=[], error=UserError.of(refusal))
        return CarcassonneReview(turns=list(map(CarcassonneReviewedTurn.of, verdicts)))
