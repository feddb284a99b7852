"""What anyone may know of a player."""

from strawberry import ID, Private

from meeplehall.api.context import Info
from meeplehall.api.cost import LOOKUP_COST
from meeplehall.api.decorators import about, enum, field, output
from meeplehall.api.games.kinds import GameKind
from meeplehall.api.node import Node
from meeplehall.games.plans import BotLevel
from meeplehall.hall.accounts.profiles import Profile
from meeplehall.hall.lobby.leaderboards import PlayerRatings
from meeplehall.hall.lobby.statistics import PlayerStatistics
from meeplehall.tables import players, results, statistics
from meeplehall.tables.established import ENOUGH_GAMES

enum(
    BotLevel,
    "BotLevel",
    "How well a built-in bot plays.",
    RANDOM="Any legal move.",
    EASY="A beginner can beat it.",
    MEDIUM="Takes the move that a learned evaluation likes best.",
    HARD="Searches ahead on top of that evaluation.",
)


@output
class Rating:
    """An OpenSkill rating for one kind of game."""

    mu: float = about("The estimated skill. A newcomer has 25.")
    sigma: float = about("How unsure that estimate is. A newcomer has 25/3.")
    ordinal: float = about("mu less three sigma: the number to show, and to rank by.")
    games: int = about("The rated games that it rests on.")
    is_provisional: bool | None = about(
        f"True until the player's establishedRating rests on {ENOUGH_GAMES} games. "
        "Null in a game's result, which does not record it."
    )

    @classmethod
    def of(cls, rating: results.Rating, is_provisional: bool | None = None) -> "Rating":
        return cls(
            mu=rating.mu,
            sigma=rating.sigma,
            ordinal=rating.ordinal,
            games=rating.games,
            is_provisional=is_provisional,
        )

    @classmethod
    def overall_of(cls, ratings: PlayerRatings) -> "Rating":
        return cls.of(ratings.overall, ratings.is_provisional)

    @classmethod
    def established_of(cls, ratings: PlayerRatings) -> "Rating":
        return cls.of(ratings.established, ratings.is_provisional)


@output
class Tally:
    """How a player's finished games went."""

    games: int = about("Wins, draws and losses together.")
    wins: int = about("First place alone.")
    draws: int = about("A shared first place.")
    losses: int = about("Any other place.")

    @classmethod
    def of(cls, tally: statistics.Tally) -> "Tally":
        games = tally.wins + tally.draws + tally.losses
        return cls(games=games, wins=tally.wins, draws=tally.draws, losses=tally.losses)


@output
class Statistics:
    """How a player has done at one kind of game."""

    results: Tally | None = about("Of all its games, private ones too. Null for a built-in bot.")
    rated_results: Tally | None = about("Of its rated games. Null for a built-in bot.")
    rank: int | None = about(
        "Its place on the leaderboard of people, or of bots. Null before its first rated game."
    )
    established_rank: int | None = about("The same among those who are not provisional.")

    @classmethod
    def of(cls, found: PlayerStatistics) -> "Statistics":
        return cls(
            results=Tally.of(found.tallies.overall) if found.tallies else None,
            rated_results=Tally.of(found.tallies.rated) if found.tallies else None,
            rank=found.rank,
            established_rank=found.established_rank,
        )


@output
class Player(Node):
    """A person, a bot account, or a built-in bot."""

    id: ID = about(
        "A built-in bot has one for each level or skill. Deleted accounts share an anonymous one."
    )
    name: str = about("Chosen by the player. Guests and bots can share one. Show it as plain text.")
    is_bot: bool = about("True for built-in bots and for bot accounts.")
    is_guest: bool = about("True for a person who has not registered.")
    bot_level: BotLevel | None = about(
        "Null unless this is a built-in bot. For one that plays by skill, the nearest level."
    )
    bot_skill: int | None = about("From 1 to 10, for a built-in bot that was seated by skill.")

    @field(cost=LOOKUP_COST)
    def rating(self, info: Info, kind: GameKind) -> Rating:
        """The player's present rating."""
        return info.context.shared.rating(info, self.id, kind.rules, Rating.overall_of)

    @field(cost=LOOKUP_COST)
    def established_rating(self, info: Info, kind: GameKind) -> Rating:
        """A registered player's rating from games against registered ones whom it did not pick."""
        return info.context.shared.rating(info, self.id, kind.rules, Rating.established_of)

    @field(cost=LOOKUP_COST)
    def statistics(self, info: Info, kind: GameKind) -> Statistics:
        """The player's wins, losses and rank."""
        player = players.Player(self.id, self.is_bot, self.bot_level)
        return info.context.shared.statistics(info, player, kind.rules, Statistics.of)

    @classmethod
    def of(cls, profile: Profile) -> "Player":
        return cls(
            id=ID(profile.player.id),
            name=profile.name,
            is_bot=profile.player.is_bot,
            is_guest=profile.is_guest,
            bot_level=profile.player.level,
            bot_skill=profile.player.skill,
        )

    @classmethod
    def named(cls, info: Info, player: players.Player) -> "Player":
        return info.context.shared.profile(info, player, cls.of)


@output
class AboutPlayer:
    """Gives a type a `player`, whose name is looked up only if it is asked for."""

    who: Private[players.Player]

    @field(cost=LOOKUP_COST)
    def player(self, info: Info) -> Player:
        """Who it is, under their present name."""
        return Player.named(info, self.who)
