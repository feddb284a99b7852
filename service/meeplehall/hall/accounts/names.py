"""Who may take a name, and which registered accounts have one like it."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from msgspec import DecodeError
from msgspec.structs import replace

from meeplehall.hall.accounts import unique_names
from meeplehall.hall.accounts.email_names import PLACEHOLDER, has_email_from_provider
from meeplehall.hall.accounts.index_scans import IndexScans
from meeplehall.hall.accounts.profiles import NAMES_WITHOUT_ACCOUNT
from meeplehall.hall.accounts.skeletons import skeletons_of, skeletons_version
from meeplehall.hall.election import Election
from meeplehall.hall.social.words import BannedWords
from meeplehall.hall.texts import tidy
from meeplehall.refusals import Reason, invalid
from meeplehall.store.accounts.accounts import Account
from meeplehall.store.accounts.names import Holders
from meeplehall.store.redis.transaction import Transaction
from meeplehall.store.store import Store


class Naming:
    def __init__(self, store: Store, index: "NameIndex", words: BannedWords) -> None:
        self._store = store
        self._words = words
        self._index = index

    def check(self, typed: str, *, is_unique: bool) -> str:
        """Every name that a player or a provider gives passes here. Returns it as it is stored.

        `is_unique` is for a registered player's. Guests and bots may share theirs.
        """
        name = self._words.check(tidy(typed))
        if is_unique and (reserved := _reserved_like(name)):
            message = f'"{reserved}" and names like it are reserved. Choose a different one.'
            raise invalid(message, Reason.NAME_RESERVED)
        return name

    async def stage(self, transaction: Transaction, before: Account, after: Account) -> Account:
        """A change of name. Refuses if it must be unique, and is not."""
        if not after.has_unique_name:
            self._store.accounts.stage(transaction, before, after)
            return after
        await self._index.ready()
        if staged := await unique_names.stage_if_free(self._store, transaction, before, after):
            return staged
        raise invalid(
            "Another account has this name, or one that looks like it. Choose a different one.",
            Reason.NAME_TAKEN,
        )

    async def stage_numbered(
        self, transaction: Transaction, before: Account | None, after: Account
    ) -> Account:
        """For signing in with a provider, which a name that is taken must not stop."""
        await self._index.ready()
        return await unique_names.stage_numbered(self._store, transaction, before, after)

    async def accounts_like(self, name: str) -> list[Account]:
        """Registered ones, oldest first."""
        holders = await self._index.holders(skeletons_of(name))
        return await unique_names.accounts_of(self._store, holders)


def _reserved_like(name: str) -> str | None:
    return next(filter(None, map(_reserved().get, skeletons_of(name))), None)


@cache
def _reserved() -> dict[str, str]:
    return {skeleton: name for name in NAMES_WITHOUT_ACCOUNT for skeleton in skeletons_of(name)}


class NameIndex:
    """Registered accounts by their names' skeletons.

    A scan adds those stored by an earlier release, or under other Unicode data, and replaces
    the names that may not stay. Each step is checked by the store.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._scans = IndexScans(store, skeletons_version, self._index_all)

    async def holders(self, skeletons: Iterable[str]) -> Holders:
        await self.ready()
        return await self._store.names.holders(skeletons)

    async def ready(self) -> None:
        await self._scans.ready()

    async def run(self, election: Election) -> None:
        await self._scans.run(election)

    async def _index_all(self) -> bool:
        repairs = 0
        # Those with a password go first, as they keep a name that a provider's player shares.
        async for player_ids in self._store.names.registered():
            repairs += sum(await asyncio.gather(*map(self._index, player_ids)))
        async for accounts in self._store.names.everyone():
            player_ids = [each.id for each in accounts if each.has_only_providers]
            repairs += sum(await asyncio.gather(*map(self._index, player_ids)))
        return repairs > 0

    async def _index(self, player_id: str) -> bool:
        """Whether anything was missing or wrong."""
        with suppress(DecodeError):  # One damaged account must not stop all registering.
            while account := await self._store.accounts.load(player_id):
                transaction = self._store.transaction()
                if not (
                    await self._stage_mending(transaction, account)
                    or await self._stage_listing(transaction, account)
                ):
                    break
                if await transaction.commit():
                    return True
        return False

    async def _stage_mending(self, transaction: Transaction, account: Account) -> bool:
        """False if its name may stay."""
        is_unchecked = account.has_only_providers and not account.skeletons
        if has_email_from_provider(account) or (
            is_unchecked and (account.name == PLACEHOLDER or _reserved_like(account.name))
        ):
            mended = replace(account, name=PLACEHOLDER, has_placeholder_name=True)
        elif is_unchecked and await self._is_like_a_login(account.name):
            mended = account
        else:
            return False
        await unique_names.stage_numbered(self._store, transaction, account, mended)
        return True

    async def _is_like_a_login(self, name: str) -> bool:
        holders = await self._store.names.holders(skeletons_of(name))
        return any(each.login for each in await unique_names.accounts_of(self._store, holders))

    async def _stage_listing(self, transaction: Transaction, account: Account) -> bool:
        """False if nothing is missing."""
        skeletons = {*account.skeletons, *skeletons_of(account.name)}
        if not account.has_unique_name or await self._store.names.has(account, skeletons):
            return False
        indexed = replace(account, skeletons=tuple(sorted(skeletons)))
        self._store.accounts.stage(transaction, account, indexed)
        self._store.names.stage(transaction, indexed)
        return True
