"""All parts of the store, on one set of connections."""

from meeplehall.store.accounts import Accounts
from meeplehall.store.address import Address
from meeplehall.store.agenda import Agenda
from meeplehall.store.chats import Chats
from meeplehall.store.connection import connect, connect_blocking, or_unavailable
from meeplehall.store.feed import Feed
from meeplehall.store.games import Games
from meeplehall.store.gauges import Gauges
from meeplehall.store.jobs import Jobs
from meeplehall.store.keys import Keys
from meeplehall.store.listings import Listings
from meeplehall.store.presence import Presence
from meeplehall.store.questions import Questions
from meeplehall.store.rates import Rates
from meeplehall.store.ratings import Ratings
from meeplehall.store.receipts import Receipts
from meeplehall.store.tickets import Tickets
from meeplehall.store.transaction import Courier, Transaction


class Store:
    def __init__(self, url: str, keys: Keys) -> None:
        self._redis = connect(url)
        self._blocking = connect_blocking(url)
        self._keys = keys
        self.replicas = Address.read(url).replicas
        self.accounts = Accounts(self._redis, keys)
        self.agenda = Agenda(self._redis, keys)
        self.chats = Chats(self._redis, keys)
        self.feed = Feed(self._redis, keys)
        self.games = Games(self._redis, keys)
        self.gauges = Gauges(self._redis, self._blocking, keys)
        self.jobs = Jobs(self._blocking, keys)
        self.listings = Listings(self._redis, keys)
        self.presence = Presence(self._redis, keys)
        self.questions = Questions(self._redis, keys)
        self.rates = Rates(self._redis, keys)
        self.ratings = Ratings(self._redis, keys)
        self.receipts = Receipts(self._redis, keys, self.transaction)
        self.tickets = Tickets(self._redis, keys)
        self._courier = Courier(self._redis, keys, self.feed, self.replicas)

    def transaction(self) -> Transaction:
        return Transaction(self._courier)

    @or_unavailable
    async def check(self) -> None:
        """Refuses unless the store serves data; a ping is answered while it still loads."""
        await self._redis.exists(self._keys.format)

    async def close(self) -> None:
        self.jobs.close()
        self._blocking.close()
        await self._redis.aclose()
