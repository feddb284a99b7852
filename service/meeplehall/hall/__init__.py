"""The use cases. The API and the workers both act through them."""

from meeplehall.hall.accounts import Accounts
from meeplehall.hall.advising import Advising
from meeplehall.hall.chores import Chores
from meeplehall.hall.inbox import Inbox
from meeplehall.hall.ledger import Ledger
from meeplehall.hall.playing import Playing
from meeplehall.hall.watching import Watching
from meeplehall.store.store import Store


class Hall:
    def __init__(self, store: Store, *, has_quotas: bool = True) -> None:
        ledger = Ledger(store)
        self.accounts = Accounts(store, has_quotas=has_quotas)
        self.playing = Playing(ledger, self.accounts)
        self.watching = Watching(store, ledger)
        self.inbox = Inbox(store)
        self.advising = Advising(store, ledger, has_quotas=has_quotas)
        self.chores = Chores(store, ledger)
