"""The use cases. The API and the workers both act through them."""

import asyncio

from meeplehall.hall.accounts import Accounts
from meeplehall.hall.advising import Advising
from meeplehall.hall.archive import Archive
from meeplehall.hall.bot_accounts import BotAccounts
from meeplehall.hall.chatting import Chatting
from meeplehall.hall.chores import Chores
from meeplehall.hall.deleting import Deleting
from meeplehall.hall.finding import Finding
from meeplehall.hall.house import HouseRules
from meeplehall.hall.inbox import Inbox
from meeplehall.hall.ledger import Ledger
from meeplehall.hall.matchmaking import Matchmaking
from meeplehall.hall.playing import Playing
from meeplehall.hall.presence import Presence
from meeplehall.hall.profiles import Profiles
from meeplehall.hall.quotas import Quotas
from meeplehall.hall.sessions import Sessions
from meeplehall.hall.standings import Standings
from meeplehall.hall.sweeping import Sweeper
from meeplehall.hall.tails import Tails
from meeplehall.hall.watching import Watching
from meeplehall.store.store import Store


class Hall:
    def __init__(self, store: Store, house: HouseRules) -> None:
        ledger, tails = Ledger(store, house), Tails(store)
        self._feed = store.feed
        self._sweeper = Sweeper(store, ledger, house)
        self.limits = house.limits
        self.quotas = Quotas(store, house)
        self.profiles = Profiles(store)
        self.sessions = Sessions(store, house)
        self.accounts = Accounts(store, self.sessions, self.quotas)
        self.bot_accounts = BotAccounts(store, self.sessions, self.quotas)
        self.deleting = Deleting(store, ledger)
        self.finding = Finding(store)
        self.matchmaking = Matchmaking(store, ledger)
        self.playing = Playing(store, ledger, self.quotas, tails)
        self.presence = Presence(store, ledger)
        self.watching = Watching(store, ledger, self.presence, tails)
        self.inbox = Inbox(store)
        self.chatting = Chatting(store, ledger, self.quotas)
        self.advising = Advising(store, ledger, house)
        self.standings = Standings(store)
        self.archive = Archive(ledger, self.profiles)
        self.chores = Chores(store, ledger)

    async def keep_open(self) -> None:
        """What each API process does between requests. Any number may do it at once."""
        await asyncio.gather(
            self._feed.run(), self._sweeper.run(), self.matchmaking.run(), self.presence.run()
        )
