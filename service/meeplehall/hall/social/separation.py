"""Whom blocks keep apart. A block works both ways, and extends from each person to its bots."""

import asyncio
from collections.abc import Iterable
from itertools import product

from meeplehall.refusals import ErrorCode, Reason, Refusal
from meeplehall.store.play.games import Change
from meeplehall.store.play.idempotency import IdempotencyKey
from meeplehall.store.redis.transaction import Transaction
from meeplehall.store.store import Store
from meeplehall.tables.match import Match, Status
from meeplehall.tables.players import Player


class Blocked(Refusal):
    """Its message never says who has blocked whom."""

    def __init__(self, message: str) -> None:
        super().__init__(ErrorCode.FORBIDDEN, message, reason=Reason.BLOCKED)


async def kept_from(store: Store, player: Player, others: Iterable[Player]) -> set[str]:
    """The ids of those among the others from whom a block separates the player."""
    rest = list({other for other in others if other.level is None and other.id != player.id})
    if not rest:
        return set()
    own, *theirs = await _with_owners(store, [player, *rest])
    found = await asyncio.gather(*(store.blocks.any_between(product(own, ids)) for ids in theirs))
    return {other.id for other, is_blocked in zip(rest, found, strict=True) if is_blocked}


async def all_kept_from(store: Store, player: Player) -> set[str]:
    """For matchmaking, where a person meets no bot account, so only a bot needs others' bots."""
    [own] = await _with_owners(store, [player])
    found = set[str]().union(*await asyncio.gather(*map(store.blocks.either_way, own)))
    if player.is_bot:
        accounts = await asyncio.gather(*map(store.accounts.load, found))
        found.update(bot_id for account in accounts if account for bot_id in account.bot_ids)
    return found


async def require_no_block(
    store: Store, transaction: Transaction, change: Change, key: IdempotencyKey | None
) -> None:
    """Refuses to give or hold a seat across a block. If one comes later, the transaction fails.

    Reads nothing for a move. In a tournament, a block is no way to avoid an opponent.
    """
    before, after = change.before, change.after
    if after.fixture or (before and before.status is not Status.WAITING):
        return
    seated, held = (before.players, before.challenged) if before else ((), ())
    new = {*after.players} - {*seated} | {*after.challenged} - {*held}
    present = list({each for each in (*after.players, *after.challenged) if each.level is None})
    if len(present) < 2 or new.isdisjoint(present):
        return
    ids = dict(zip(present, await _with_owners(store, present), strict=True))
    pairs = [
        pair
        for one, other in product(new.intersection(present), present)
        if one != other
        for pair in product(ids[one], ids[other])
    ]
    store.blocks.expect_none(transaction, pairs)
    if await store.blocks.any_between(pairs) and not await _fails_anyway(store, before, key):
        raise Blocked("One of these players has blocked another, so they cannot share a table.")


async def _fails_anyway(store: Store, before: Match | None, key: IdempotencyKey | None) -> bool:
    """A retry gets its first answer, and a match from the cache must refuse nothing."""
    stored = await store.games.load(before.id) if before else None
    if before and (stored is None or stored.revision != before.revision):
        return True
    return await store.receipts.outcome(key) is not None


async def _with_owners(store: Store, players: list[Player]) -> list[list[str]]:
    """For each, its id and, for a bot account, its owner's."""
    bots = await asyncio.gather(*(store.accounts.load(each.id) for each in players if each.is_bot))
    owners = {bot.id: [bot.owner_id] for bot in bots if bot and bot.owner_id}
    return [[player.id, *owners.get(player.id, ())] for player in players]
