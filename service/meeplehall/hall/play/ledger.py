"""Every change to a match is committed here."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from meeplehall.games.catalog import Options
from meeplehall.hall.accounts.existence import require_players
from meeplehall.hall.accounts.sessions import token_not_valid
from meeplehall.hall.clock import now
from meeplehall.hall.config import ServiceConfig
from meeplehall.hall.ids import is_id, new_id, new_invite_code
from meeplehall.hall.live.game_watch import GameWatch
from meeplehall.hall.live.streams import GameStreams
from meeplehall.hall.lobby.seats import stage_seats
from meeplehall.hall.play.maintenance import leads_to_a_new_game, require_no_pause
from meeplehall.hall.play.replays import Replays
from meeplehall.hall.play.watching import may_watch
from meeplehall.hall.social.separation import require_no_block
from meeplehall.hall.tournaments.reporting import stage_for_tournament
from meeplehall.refusals import ErrorCode, Refusal
from meeplehall.store.accounts.accounts import Credential
from meeplehall.store.play.games import Change
from meeplehall.store.play.idempotency import IdempotencyKey
from meeplehall.store.play.messages import encode_change
from meeplehall.store.redis.transaction import Transaction
from meeplehall.store.store import Store
from meeplehall.tables.commands import Command, Entry, Open
from meeplehall.tables.history import replay
from meeplehall.tables.log_cap import check_room_in_log
from meeplehall.tables.match import Match, Status, Table
from meeplehall.tables.players import Player
from meeplehall.tables.sight import may_see, no_such_game
from meeplehall.tables.undoing import check_tries

Decide: TypeAlias = Callable[[Match], Sequence[Command]]
"""Says what to do to a match, if anything, or refuses. It may be asked several times."""


class Ledger:
    def __init__(self, store: Store, config: ServiceConfig, streams: GameStreams) -> None:
        self._store = store
        self._config = config
        self._streams = streams
        self.replays = Replays(store.games)
        self.watch = GameWatch(store.pubsub)

    async def find(self, game_id: str) -> Match | None:
        return await self._store.games.load(game_id) if is_id("game", game_id) else None

    async def load(self, game_id: str) -> Match:
        if match := await self.find(game_id):
            return match
        raise no_such_game()

    async def load_for(self, player_id: str | None, game_id: str) -> Match:
        match = await self.load(game_id)
        if not may_see(match, player_id):
            raise no_such_game()
        return match

    async def load_to_watch(self, viewer_id: str | None, game_id: str) -> Match:
        """Also for the owner of a bot at the table."""
        match = await self.load(game_id)
        if not await may_watch(self._store, match, viewer_id):
            raise no_such_game()
        return match

    async def as_of(self, match: Match, version: int) -> Match:
        steps = await self.replays.up_to(match.id, version)
        if len(steps) < version:
            raise Refusal(ErrorCode.NOT_FOUND, f"The store no longer has version {version}.")
        return steps[-1].state

    async def as_played(self, match: Match) -> Match:
        """A finished game as it stood before its scoring, when it still held its moves."""
        if match.status is not Status.FINISHED:
            raise Refusal(ErrorCode.WRONG_PHASE, "This game is not finished.")
        return await self.as_of(match, match.version - 1)

    def opening(
        self, host: Player, table: Table, options: Options, rematch_of: str | None = None
    ) -> Open:
        secret, idle_seconds = secrets.token_bytes(32), self._config.abandon_after.total_seconds()
        return Open(
            new_id("game"),
            host,
            table,
            options,
            new_invite_code(),
            secret,
            idle_seconds,
            rematch_of,
        )

    async def change(
        self,
        game_id: str,
        decide: Decide,
        key: IdempotencyKey | None = None,
        credential: Credential | None = None,
    ) -> Match:
        """Carries out all that `decide` commands, or nothing. Returns the match after that.

        The match may come from the cache. A change to it counts only if its transaction finds
        that the store has the same one, and so does a refusal.
        """
        match = self._streams.cached_match(game_id) or await self.load(game_id)
        while True:
            try:
                change = _apply(match, commands) if (commands := decide(match)) else None
            except Refusal:
                stored, is_retry = await self._reload(game_id, key, credential)
                if not is_retry and stored.revision == match.revision:
                    raise
            else:
                if change and await self._save(change, key, self._transaction_for(credential)):
                    return change.after
                stored, is_retry = await self._reload(game_id, key, credential)
                if change is None and stored.revision == match.revision:
                    return stored
            if is_retry:
                return stored
            match = stored

    async def _reload(
        self, game_id: str, key: IdempotencyKey | None, credential: Credential | None
    ) -> tuple[Match, bool]:
        """After an attempt that stored nothing: the match, and whether an earlier attempt did."""
        # The receipt is read after the match. Read before, it could miss a first attempt that
        # the match shows, and the retry would be refused for coming second.
        match = await self.load(game_id)
        if credential and not await self._store.accounts.is_valid(credential):
            raise token_not_valid()
        if await self._store.receipts.outcome(key):
            return await self.load(game_id), True
        return match, False

    async def commit(
        self,
        before: Match | None,
        commands: Sequence[Open | Command],
        key: IdempotencyKey | None = None,
        together_with: Transaction | None = None,
    ) -> Match | None:
        """One attempt. None, with nothing stored, if another change came first."""
        change = _apply(before, commands)
        is_saved = await self._save(change, key, together_with or self._store.transaction())
        return change.after if is_saved else None

    def _transaction_for(self, credential: Credential | None) -> Transaction:
        transaction = self._store.transaction()
        if credential:
            self._store.accounts.expect_valid(transaction, credential)
        return transaction

    async def _save(
        self, change: Change, key: IdempotencyKey | None, transaction: Transaction
    ) -> bool:
        """All that must change together with a game joins its transaction here."""
        store, before, after = self._store, change.before, change.after
        if leads_to_a_new_game(change):
            await require_no_pause(store, transaction, key)
        await require_players(store, transaction, before, after)
        await require_no_block(store, transaction, change, key)
        await store.games.stage(transaction, change)
        await stage_seats(store, self._config, transaction, change)
        stage_for_tournament(store, self._config, transaction, change)
        announce = partial(self._announce, change)
        transaction.publish(after.id, locally=announce, payload=encode_change(change))
        store.listings.stage(transaction, before, after)
        store.declines.stage(transaction, change)
        store.days.stage_game(transaction, before, after)
        store.receipts.stage(transaction, key, after.id)
        if wanted := self._config.webhook_events:
            store.outbox.stage_change(transaction, change, wanted)
        work = store.agenda.stage(transaction, before, after)
        if not await transaction.commit():
            return False
        store.jobs.enqueue_soon(work, are_new=True)
        return True

    def _announce(self, change: Change) -> None:
        self._streams.append(change)
        self.watch.committed(change.after.id)


def _apply(before: Match | None, commands: Sequence[Open | Command]) -> Change:
    """Runs the rules, which may refuse. Nothing is stored yet."""
    at = max(now(), before.at) if before else now()  # Servers' clocks differ.
    entries = [Entry(at, command) for command in commands]
    steps = list(replay(entries, before))
    if before:
        for command in commands:
            check_room_in_log(before, command)
            check_tries(before, command)
    return Change(before, entries, steps, replace(steps[-1].state, revision=secrets.token_hex(6)))
