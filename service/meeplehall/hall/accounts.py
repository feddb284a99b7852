"""Guests, their bot accounts, and tokens."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import TypeVar

from meeplehall.hall.ids import is_id, new_id, new_token
from meeplehall.hall.patience import patiently
from meeplehall.refusals import ErrorCode, Refusal
from meeplehall.store.players import Account, token_topic
from meeplehall.store.store import Store
from meeplehall.tables.players import Player, tidy_name

T = TypeVar("T")

MOST_BOTS = 20


class Accounts:
    def __init__(self, store: Store, *, has_quotas: bool) -> None:
        self._players = store.players
        self._feed = store.feed
        self._most_bots = MOST_BOTS if has_quotas else None

    async def sign_in_as_guest(self, name: str) -> tuple[Player, str]:
        player, token = Player(new_id("player"), tidy_name(name)), new_token()
        await self._players.add(player, token)
        return player, token

    async def authenticate(self, token: str) -> Player:
        if player := await self._players.bearer_of(token):
            return player
        raise Refusal(
            ErrorCode.UNAUTHENTICATED, "This token is unknown or was revoked. Sign in again."
        )

    async def while_valid(self, token: str, stream: AsyncGenerator[T]) -> AsyncGenerator[T]:
        """Passes a stream on, but nothing of it after the token is revoked."""
        with self._feed.bell(token_topic(token)) as may_be_revoked:
            async with aclosing(stream):
                async for item in stream:
                    if may_be_revoked.is_set():
                        may_be_revoked.clear()
                        await patiently(self.authenticate, token)
                    yield item

    async def find(self, player_id: str) -> Player:
        if is_id("player", player_id) and (account := await self._players.account(player_id)):
            return account.player
        raise Refusal(ErrorCode.NOT_FOUND, "No player has this id.")

    async def create_bot(self, owner: Player, name: str) -> tuple[Player, str]:
        if owner.is_bot:
            raise Refusal(ErrorCode.FORBIDDEN, "A bot cannot own bots. Use its owner's token.")
        bot, token = Player(new_id("player"), tidy_name(name), owner.id), new_token()
        if not await self._players.add(bot, token, self._most_bots):
            raise Refusal(ErrorCode.RATE_LIMITED, f"A player owns {MOST_BOTS} bots at most.")
        return bot, token

    async def bots_of(self, owner: Player) -> list[Account]:
        return await self._players.bots_of(owner.id)

    async def renew_bot_token(self, owner: Player, bot_id: str) -> tuple[Player, str]:
        token = new_token()
        return await self._replace_bot_token(owner, bot_id, token), token

    async def revoke_bot_token(self, owner: Player, bot_id: str) -> Player:
        return await self._replace_bot_token(owner, bot_id, None)

    async def _replace_bot_token(self, owner: Player, bot_id: str, token: str | None) -> Player:
        bot = await self.find(bot_id)
        if bot.owner_id != owner.id:
            raise Refusal(ErrorCode.FORBIDDEN, "That player is not one of your bots.")
        await self._players.replace_token(bot.id, token)
        return bot
