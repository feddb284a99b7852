"""Advice, hints and reviews for Parade."""

from strawberry import ID

from meeplehall.api.context import Info
from meeplehall.api.cost import ADVICE_COST
from meeplehall.api.decorators import about, field, input_type, output
from meeplehall.api.errors import UserError
from meeplehall.api.games.parade.cards import Card, CardInput, cards_of, read_cards
from meeplehall.api.play.advice import ReviewedTurn
from meeplehall.games import parade
from meeplehall.games.catalog import Move
from meeplehall.games.parade import View
from meeplehall.games.parade.imagined import imagined_view
from meeplehall.games.plans import BotLevel, Plan
from meeplehall.hall.play.advice import Verdict
from meeplehall.refusals import Refusal


@input_type
class ParadePositionInput:
    """A position of Parade, as the seat to move sees it."""

    hand: list[CardInput] = about("The hand of the seat to move.")
    parade: list[CardInput] = about("Oldest first.")
    collected: list[list[CardInput]] = about(
        "Each seat's collected cards, in turn order from the seat to move."
    )
    plays_left: int | None = about(
        "Once the last round has begun: the plays left in it, this one included; 0 at the discard.",
        default=None,
    )

    def read(self) -> View:
        collected = tuple(map(read_cards, self.collected))
        return imagined_view(
            read_cards(self.hand), read_cards(self.parade), collected, self.plays_left
        )


@output
class ParadeSuggestion:
    """One way to play a turn."""

    cards: list[Card] = about("The card to play, or the two to discard.", length=5)
    expected_lead: float = about(
        "The points by which the mover is expected to beat the best other seat: "
        "positive if its score is lower."
    )

    @classmethod
    def of(cls, plan: Plan[Move]) -> "ParadeSuggestion":
        match plan.moves:
            case [parade.PlayCard(card)]:
                return cls(cards=[Card.of(card)], expected_lead=plan.expected_lead)
            case [parade.DiscardCards(cards)]:
                return cls(cards=cards_of(cards), expected_lead=plan.expected_lead)
        raise TypeError("That is no turn of Parade.")


@output
class ParadeAdvice:
    """Ranked moves, or why there are none."""

    moves: list[ParadeSuggestion] = about(
        "The choice of that level or skill, then the rest, best first.", length=100
    )
    error: UserError | None = about("Null on success.", default=None)


@output
class ParadeReviewedTurn(ReviewedTurn):
    """One turn of a finished game of Parade."""

    played: ParadeSuggestion = about("What the seat did.")
    best: ParadeSuggestion = about("What a HARD bot would have done.")

    @classmethod
    def of(cls, verdict: Verdict) -> "ParadeReviewedTurn":
        return cls(
            version=verdict.decision.version,
            seat=verdict.decision.seat,
            cost=verdict.cost,
            played=ParadeSuggestion.of(verdict.played),
            best=ParadeSuggestion.of(verdict.best),
        )


@output
class ParadeReview:
    """A finished game, turn by turn, or why it is not reviewed."""

    turns: list[ParadeReviewedTurn] = about("In the order played.", length=84)
    error: UserError | None = about("Null on success.", default=None)


@output
class ParadeQueries:
    @field(cost=ADVICE_COST)
    async def advise_parade(
        self,
        info: Info,
        position: ParadePositionInput,
        level: BotLevel = BotLevel.HARD,
        think_ms: int | None = None,
        skill: int | None = None,
    ) -> ParadeAdvice:
        """Ranked moves for a position that the caller keeps; no game is created.

        thinkMs is 500 if left out, and 2000 at most. A `skill` from 1 to 10 takes the place of
        `level`.
        """
        try:
            caller = (await info.context.session()).account
            view = position.read()
            plans = await info.context.hall.advice.advise(caller, view, level, skill, think_ms)
        except Refusal as refusal:
            return ParadeAdvice(moves=[], error=UserError.of(refusal))
        return ParadeAdvice(moves=list(map(ParadeSuggestion.of, plans)))

    @field(cost=ADVICE_COST)
    async def hint_parade(
        self,
        info: Info,
        game_id: ID,
        level: BotLevel = BotLevel.HARD,
        think_ms: int | None = None,
        seat: int | None = None,
        skill: int | None = None,
    ) -> ParadeAdvice:
        """Advice for the caller's own turn in an unrated game. thinkMs and skill are as for advice.

        A caller who has several seats may name one as `seat`.
        """
        advising = info.context.hall.advice
        try:
            caller = (await info.context.session()).account
            view = await advising.view_for_hint(caller, game_id, parade.RULES, seat)
            plans = await advising.hint(caller, view, level, skill, think_ms)
        except Refusal as refusal:
            return ParadeAdvice(moves=[], error=UserError.of(refusal))
        return ParadeAdvice(moves=list(map(ParadeSuggestion.of, plans)))

    @field(cost=ADVICE_COST)
    async def review_parade(
        self, info: Info, game_id: ID, think_ms: int | None = None
    ) -> ParadeReview:
        """For each turn of a finished game, the best move and what the one played cost.

        thinkMs is for each turn: 50 if left out, and 500 at most. The answer is kept, so the same
        game and thinkMs give the same review.
        """
        advising = info.context.hall.advice
        try:
            caller = (await info.context.session()).account
            verdicts = await advising.review(caller, game_id, parade.RULES, think_ms)
        except Refusal as refusal:
            return ParadeReview(turns=[], error=UserError.of(refusal))
        return ParadeReview(turns=list(map(ParadeReviewedTurn.of, verdicts)))
