"""All repositories, on one set of connections."""

from functools import partial
from typing import TYPE_CHECKING

from meeplehall.store.accounts.accounts import Accounts
from meeplehall.store.accounts.deletions import Deletions
from meeplehall.store.accounts.expiry import Expiry
from meeplehall.store.accounts.export import Exports
from meeplehall.store.accounts.names import Names
from meeplehall.store.accounts.search import SearchIndex
from meeplehall.store.admin.audit import AuditLog
from meeplehall.store.admin.bans import Bans
from meeplehall.store.admin.games import UnfinishedGames
from meeplehall.store.archive.archive import Archive
from meeplehall.store.archive.pairing import pair
from meeplehall.store.days import Days
from meeplehall.store.lease import Lease
from meeplehall.store.live.attendance import Attendance
from meeplehall.store.live.chat import Chats
from meeplehall.store.live.presence import Presence
from meeplehall.store.lobby.filtering import FilteredLists
from meeplehall.store.lobby.listings import Listings
from meeplehall.store.lobby.no_shows import NoShows
from meeplehall.store.lobby.online_bots import OnlineBots
from meeplehall.store.lobby.own_games import OwnGames
from meeplehall.store.lobby.public_games import PublicGames
from meeplehall.store.lobby.ratings import Ratings
from meeplehall.store.lobby.statistics import Statistics
from meeplehall.store.lobby.tickets import Tickets
from meeplehall.store.metrics import ServiceMetrics
from meeplehall.store.play.advice import Questions
from meeplehall.store.play.agenda import Agenda
from meeplehall.store.play.declines import Declines
from meeplehall.store.play.ended import EndedGames
from meeplehall.store.play.games import Games
from meeplehall.store.play.idempotency import Receipts
from meeplehall.store.play.jobs import Jobs
from meeplehall.store.play.maintenance import Maintenance
from meeplehall.store.play.outbox import Outbox
from meeplehall.store.play.reviews import Reviews
from meeplehall.store.play.uptime import Uptime
from meeplehall.store.rates import Rates
from meeplehall.store.redis.address import Address
from meeplehall.store.redis.connection import connect, connect_blocking, lua, or_unavailable
from meeplehall.store.redis.format import Format
from meeplehall.store.redis.keys import Keys
from meeplehall.store.redis.pubsub import PubSub
from meeplehall.store.redis.transaction import Committer, Transaction
from meeplehall.store.social.blocks import Blocks
from meeplehall.store.social.friends import Friends
from meeplehall.store.social.reports import Reports
from meeplehall.store.tournaments.lists import TournamentLists
from meeplehall.store.tournaments.tournaments import Tournaments

if TYPE_CHECKING:
    from meeplehall.store.archive.database import Database


class Store:
    def __init__(self, url: str, keys: Keys, database: "Database | None" = None) -> None:
        self._redis = connect(url)
        self._blocking = connect_blocking(url)
        self.replicas = Address.read(url).replicas
        self.archive = Archive(
            self._redis, keys, database, partial(pair, self._blocking, keys, database)
        )
        self.format = Format(self._redis, keys)
        self.accounts = Accounts(self._redis, keys)
        self.agenda = Agenda(self._redis, keys)
        self.audit = AuditLog(self._redis, keys)
        self.bans = Bans(self._redis, keys)
        self.chats = Chats(self._redis, keys, self.archive)
        self.blocks = Blocks(self._redis, keys)
        self.friends = Friends(self._redis, keys)
        self.reports = Reports(self._redis, keys)
        self.exports = Exports(self._redis, keys, self.archive)
        self.days = Days(self._redis, keys)
        self.declines = Declines(self._redis, keys)
        self.deletions = Deletions(self._redis, keys)
        self.pubsub = PubSub(self._redis, keys)
        self.games = Games(self._redis, keys, self.archive)
        self.expiry = Expiry(self._redis, keys)
        self.filtered = FilteredLists(self._redis, keys, self.games, self.transaction)
        self.lease = Lease(self._redis, keys)
        self.maintenance = Maintenance(self._redis, keys)
        self.metrics = ServiceMetrics(self._redis, self._blocking, keys)
        self.jobs = Jobs(self._blocking, keys)
        self.listings = Listings(self._redis, keys)
        self.ended = EndedGames(self._redis, keys, self.archive, self.listings, self.transaction)
        self.own_games = OwnGames(self._redis, keys, self.filtered, self.archive)
        self.public_games = PublicGames(self._redis, keys, self.archive)
        self.online_bots = OnlineBots(self._redis, keys)
        self.names = Names(self._redis, keys)
        self.attendance = Attendance(self._redis, keys)
        self.no_shows = NoShows(self._redis, keys)
        self.outbox = Outbox(self._redis, keys)
        self.presence = Presence(self._redis, keys)
        self.questions = Questions(self._redis, keys)
        self.rates = Rates(self._redis, keys)
        self.ratings = Ratings(self._redis, keys)
        self.receipts = Receipts(self._redis, keys, self.archive, self.format, self.transaction)
        self.reviews = Reviews(self._redis, keys)
        self.search = SearchIndex(self._redis, keys)
        self.statistics = Statistics(self._redis, keys)
        self.tickets = Tickets(self._redis, keys)
        self.unfinished = UnfinishedGames(self._redis, keys)
        self.tournaments = Tournaments(self._redis, keys)
        self.tournament_lists = TournamentLists(self._redis, keys)
        self.uptime = Uptime(self._redis, keys)
        self._committer = Committer(self._redis, keys, self.pubsub, self.replicas)

    def transaction(self) -> Transaction:
        return Transaction(self._committer)

    @or_unavailable
    async def check(self) -> None:
        """Refuses unless the store is a primary that has loaded its data. Any answers a ping."""
        await self._redis.eval(lua("check_primary"), 0)

    async def close(self) -> None:
        self.jobs.close()
        self.archive.close()
        self._blocking.close()
        await self._redis.aclose()
