"""What a webhook says. docs/clients/push.md describes each field."""

import asyncio
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from msgspec import json

from meeplehall.games.catalog import DEFINITIONS
from meeplehall.hall.accounts.profiles import Profile, Profiles
from meeplehall.hall.clock import now
from meeplehall.store.store import Store
from meeplehall.tables.players import Player
from meeplehall.tables.webhook_events import GameSummary, TournamentSummary, WebhookEvent

_KINDS = {game.rules.name: package.upper() for package, game in DEFINITIONS.items()}


def id_of(event: WebhookEvent) -> str:
    """The same for each attempt, so that a receiver can drop repeats."""
    about = f"{event.game.id}_{event.game.version}" if event.game else str(event.at_ms)
    if event.by and not event.game:
        about = f"{event.by.id}_{about}"
    if event.tournament:
        about = f"{event.tournament.id}_{event.tournament.round}"
    return f"msg_{about}_{event.kind.partition('.')[2]}_{event.player_id}"


async def body_of(store: Store, event: WebhookEvent) -> bytes | None:
    """With the names as they are now. None if the player to tell has deleted its account."""
    seated = event.game.players if event.game else ()
    others = [player for player in (*seated, event.by) if player and player.id != event.player_id]
    ids = [event.player_id, *(player.id for player in others)]
    account, *theirs = await asyncio.gather(*map(store.accounts.load, ids))  # These are batched.
    if account is None:
        return None
    profiles = {
        player: Profile.of(its) if its else (await Profiles(store).of([player]))[0]
        for player, its in zip(others, theirs, strict=True)
    }
    data = {
        "playerId": account.id,
        "playerName": Profile.of(account).name,
        "isBot": account.player.is_bot,
        "subject": account.identity[1] if account.identity else None,
        "identities": [{"provider": it.label, "subject": it.subject} for it in account.linked],
        "by": _player(profiles[event.by]) if event.by in profiles else None,
        **(_game(event.game, account.id, profiles) if event.game else {}),
        **(await _tournament(store, event.tournament) if event.tournament else {}),
    }
    at = datetime.fromtimestamp(event.at_ms / 1000, UTC)
    return json.encode({"type": event.kind, "timestamp": at, "data": data})


def _game(game: GameSummary, player_id: str, others: Mapping[Player, Profile]) -> dict[str, Any]:
    seats = list(enumerate(game.players))
    left = max(0, int((game.deadline - now()).total_seconds())) if game.deadline else None
    result = {"reason": game.reason, "ranks": game.ranks, "scores": game.scores}
    return {
        "gameId": game.id,
        "version": game.version,
        "kind": _KINDS.get(game.name or ""),
        "gameName": game.name,
        "status": game.status,
        "seat": game.seat,
        "seats": [seat for seat, player in seats if player.id == player_id],
        "opponents": [
            _player(others[player]) | {"seat": seat} for seat, player in seats if player in others
        ],
        "deadline": game.deadline,
        "secondsLeft": left,
        "result": result if game.reason else None,
    }


async def _tournament(store: Store, about: TournamentSummary) -> dict[str, Any]:
    overview = await store.tournaments.overview(about.id)
    return {
        "tournamentId": about.id,
        "tournamentName": overview.terms.name if overview else None,
        "tournamentStatus": overview.status if overview else None,
        "round": about.round,
        "rank": about.rank,
    }


def _player(profile: Profile) -> dict[str, Any]:
    return {"id": profile.player.id, "name": profile.name, "isBot": profile.player.is_bot}
