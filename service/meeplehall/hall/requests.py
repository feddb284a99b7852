"""Who asks for a change, and the id that makes asking again safe."""

import json
from dataclasses import dataclass

from msgspec import to_builtins

from meeplehall.refusals import invalid
from meeplehall.store.keys import digest
from meeplehall.store.receipts import Claim
from meeplehall.tables.players import Player

LONGEST_REQUEST_ID = 200


@dataclass(frozen=True)
class Request:
    caller: Player
    id: str | None

    def claim(self, scope: str, asked: object) -> Claim | None:
        """Within a scope, which is mostly a game, an id stands for one request."""
        if self.id is None:
            return None
        if not 0 < len(self.id) <= LONGEST_REQUEST_ID:
            raise invalid(f"A requestId has 1 to {LONGEST_REQUEST_ID} characters.")
        return Claim(digest(self.caller.id, scope, self.id), digest(json.dumps(to_builtins(asked))))
