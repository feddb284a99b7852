"""Players, signing in, and bot accounts."""

from collections.abc import Awaitable

from strawberry import ID

from meeplehall.api.context import Info
from meeplehall.api.describing import about, enum, field, output
from meeplehall.api.errors import UserError
from meeplehall.games.plans import BotLevel
from meeplehall.refusals import ErrorCode, Refusal
from meeplehall.tables import players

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
class Player:
    """A person, a bot account, or a built-in bot."""

    id: ID = about("A built-in bot has one id for each level, in whichever seats it sits.")
    name: str = about("Chosen by the player, and not unique. Show it as plain text.")
    is_bot: bool = about("True for built-in bots and for bot accounts.")
    bot_level: BotLevel | None = about("Null unless this is a built-in bot.")

    @classmethod
    def of(cls, player: players.Player) -> "Player":
        return cls(id=ID(player.id), name=player.name, is_bot=player.is_bot, bot_level=player.level)


@output
class BotAccount:
    """A bot, as its owner sees it."""

    player: Player = about("The bot.")
    has_token: bool = about("False while its token is revoked.")


@output
class AuthPayload:
    """A player and its new token, or why there is none."""

    token: str | None = about(
        "Send as `Authorization: Bearer <token>`, or under `Authorization` in connection_init. "
        "It is shown this once.",
        default=None,
    )
    player: Player | None = about("Whose token it is.", default=None)
    error: UserError | None = about("Null on success.", default=None)

    @classmethod
    async def after(cls, action: Awaitable[tuple[players.Player, str | None]]) -> "AuthPayload":
        try:
            player, token = await action
        except Refusal as refusal:
            return cls(error=UserError.of(refusal))
        return cls(token=token, player=Player.of(player))


@output
class AccountQueries:
    @field
    async def me(self, info: Info) -> Player | None:
        """The caller, or null without a valid token."""
        try:
            return Player.of(await info.context.caller())
        except Refusal as refusal:
            if refusal.code is ErrorCode.UNAUTHENTICATED:
                return None
            raise

    @field
    async def my_bots(self, info: Info) -> list[BotAccount]:
        """The caller's bot accounts, oldest first."""
        bots = await info.context.hall.accounts.bots_of(await info.context.caller())
        return [BotAccount(player=Player.of(bot.player), has_token=bot.has_token) for bot in bots]


@output
class AccountMutations:
    @field
    async def sign_in_as_guest(self, info: Info, name: str) -> AuthPayload:
        """Makes a new player, with a name of 1 to 40 characters. Any token sent is ignored."""
        return await AuthPayload.after(info.context.hall.accounts.sign_in_as_guest(name))

    @field
    async def create_bot(self, info: Info, name: str) -> AuthPayload:
        """Makes a bot account that the caller owns. The token is the bot's."""

        async def create() -> tuple[players.Player, str]:
            return await info.context.hall.accounts.create_bot(await info.context.caller(), name)

        return await AuthPayload.after(create())

    @field
    async def renew_bot_token(self, info: Info, bot_id: ID) -> AuthPayload:
        """Gives one of the caller's bots a new token, and revokes the one that it had."""

        async def renew() -> tuple[players.Player, str]:
            owner = await info.context.caller()
            return await info.context.hall.accounts.renew_bot_token(owner, bot_id)

        return await AuthPayload.after(renew())

    @field
    async def revoke_bot_token(self, info: Info, bot_id: ID) -> AuthPayload:
        """Leaves one of the caller's bots with no token. Its open subscriptions get no more."""

        async def revoke() -> tuple[players.Player, None]:
            owner = await info.context.caller()
            return await info.context.hall.accounts.revoke_bot_token(owner, bot_id), None

        return await AuthPayload.after(revoke())
