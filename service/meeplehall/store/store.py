"""All parts of the store, on one set of connections."""

from meeplehall.store.connection import connect, connect_blocking, or_unavailable
from meeplehall.store.feed import Feed
from meeplehall.store.games import Games
from meeplehall.store.jobs import Jobs
from meeplehall.store.keys import Keys
from meeplehall.store.players import Players
from meeplehall.store.questions import Questions


class Store:
    def __init__(self, url: str, keys: Keys) -> None:
        self._redis = connect(url)
        self._blocking = connect_blocking(url)
        self._keys = keys
        self.games = Games(self._redis, keys)
        self.players = Players(self._redis, keys)
        self.questions = Questions(self._redis, keys)
        self.feed = Feed(self._redis, keys)
        self.jobs = Jobs(self._redis, self._blocking, keys)

    @or_unavailable
    async def check(self) -> None:
        """Refuses unless the store serves data; a ping is answered while it still loads."""
        await self._redis.exists(self._keys.format)

    async def close(self) -> None:
        self.jobs.close()
        self._blocking.close()
        await self._redis.aclose()
