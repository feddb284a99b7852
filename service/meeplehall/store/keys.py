"""The names of everything in Redis. docs/architecture.md says what each holds."""

import hashlib
from dataclasses import dataclass


def digest(*texts: str) -> str:
    """A fixed-length stand-in for secrets and for users' text, neither of which goes in a key."""
    joined = "".join(f"{len(text)}:{text}" for text in texts)
    return hashlib.sha256(joined.encode(errors="surrogatepass")).hexdigest()


@dataclass(frozen=True)
class Keys:
    prefix: str

    @property
    def format(self) -> str:
        return f"{self.prefix}:format"

    @property
    def news(self) -> str:
        return f"{self.prefix}:news"

    @property
    def due(self) -> str:
        return f"{self.prefix}:due"

    @property
    def questions(self) -> str:
        return f"{self.prefix}:questions"

    def game(self, game_id: str) -> str:
        return f"{self.prefix}:game:{game_id}"

    def log(self, game_id: str) -> str:
        return f"{self.prefix}:log:{game_id}"

    def invite(self, code: str) -> str:
        return f"{self.prefix}:invite:{digest(code)}"

    def receipt(self, receipt_id: str) -> str:
        return f"{self.prefix}:receipt:{receipt_id}"

    def player(self, player_id: str) -> str:
        return f"{self.prefix}:player:{player_id}"

    def inbox(self, player_id: str) -> str:
        return f"{self.prefix}:inbox:{player_id}"

    def bots(self, owner_id: str) -> str:
        return f"{self.prefix}:bots:{owner_id}"

    def token(self, token_digest: str) -> str:
        return f"{self.prefix}:token:{token_digest}"

    def question(self, question_id: str) -> str:
        return f"{self.prefix}:question:{question_id}"

    def reply(self, question_id: str) -> str:
        return f"{self.prefix}:reply:{question_id}"

    def queue(self, name: str) -> str:
        """RQ puts its own prefix before this."""
        return f"{self.prefix}-{name}"
