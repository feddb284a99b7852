"""Notifies listeners that a topic, such as a game or a player, has changed.

Each topic has a channel, so a process receives only what it follows. The rare topics that must
reach every process in order, revocations and changed profiles, share one common channel.

A message may carry a payload that saves a read, but nothing depends on it: listeners can read the
store, and all are notified after a reconnect. A process notifies itself of its own commits.
"""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TypeAlias

from redis.asyncio import Redis

from meeplehall.store.redis.channels import Channels
from meeplehall.store.redis.keys import Keys

PROFILES = "profile:"
"""With a player's id, a topic to publish. Alone, the topic that gets each such id as a payload."""

_COMMON_TOPICS = ("access:", PROFILES)

Callback: TypeAlias = Callable[[], None]
"""Must return at once: it runs between the store's answers."""

PayloadCallback: TypeAlias = Callable[[bytes], None]


def is_common(topic: str) -> bool:
    return topic.startswith(_COMMON_TOPICS)


def channel_of(keys: Keys, topic: str) -> str:
    return f"{keys.channel}:{topic}"


class Listener(asyncio.Event):
    async def notified(self, at_most: float | None = None) -> bool:
        """Waits for a notification since the last call, or `at_most` seconds.

        Always True, for use in `while`.
        """
        with suppress(TimeoutError):
            async with asyncio.timeout(at_most):
                await self.wait()
        self.clear()
        return True


class PubSub:
    def __init__(self, redis: Redis, keys: Keys) -> None:
        self._keys, self._prefix = keys, channel_of(keys, "")
        self._callbacks: dict[str, dict[Callback, PayloadCallback | None]] = {}
        self._connections = 0
        self._revocations_received = -1
        self.sender_id = secrets.token_hex(8)
        """Begins this process's own messages, which it skips."""
        self._channels = Channels(redis, self._on_subscribed, self._on_message)
        self._channels.add(keys.channel)
        self._channels.add(self._prefix)  # By this, lua/transaction.lua counts such processes.

    @property
    def is_connected(self) -> bool:
        return self._channels.is_connected

    @property
    def reconnects(self) -> int:
        """Each time that this grows, the store may have lost changes in a failover."""
        return max(0, self._connections - 1)

    async def run(self) -> None:
        await self._channels.run()

    def subscribe(
        self, topic: str, callback: Callback, on_payload: PayloadCallback | None = None
    ) -> None:
        """Calls back now, for what came before, and then on each notification.

        One that has a payload goes to `on_payload` instead, if that is given.
        """
        if topic not in self._callbacks and not is_common(topic):
            self._channels.add(self._prefix + topic)
        self._callbacks.setdefault(topic, {})[callback] = on_payload
        callback()

    @contextmanager
    def subscribed(
        self, topic: str, callback: Callback, on_payload: PayloadCallback | None = None
    ) -> Iterator[None]:
        self.subscribe(topic, callback, on_payload)
        try:
            yield
        finally:
            del self._callbacks[topic][callback]
            if not self._callbacks[topic]:
                del self._callbacks[topic]
                if not is_common(topic):
                    self._channels.remove(self._prefix + topic)

    @contextmanager
    def listener(self, topic: str) -> Iterator[Listener]:
        listener = Listener()
        with self.subscribed(topic, listener.set):
            yield listener

    def committed(self, topics: Mapping[str, Callback | None], revocations: int) -> None:
        """For a commit of this process, at which the store had counted so many revocations.

        A topic's own callback runs in place of its listeners'. While the message of an earlier
        revocation is still on its way, the commit's own messages do the notifying, as they come
        after that one. hall/live/token_watch.py says why. Its own revocations and changed
        profiles never wait.
        """
        if revocations > self._revocations_received:
            self._stop_skipping_own_messages()
            topics = {topic: callback for topic, callback in topics.items() if is_common(topic)}
        for topic, callback in topics.items():
            if callback:
                callback()
            else:
                self._notify(topic)

    def maybe_committed(self, topics: Iterable[str]) -> None:
        """For a commit whose outcome is unknown. It may be stored already, or later."""
        self._stop_skipping_own_messages()
        for topic in topics:
            self._notify(topic)

    def _stop_skipping_own_messages(self) -> None:
        """Those that are on their way bear the old id."""
        self.sender_id = secrets.token_hex(8)

    def _on_subscribed(self, channel: str) -> None:
        """What was published before this did not reach us."""
        if channel != self._keys.channel:
            self._notify(channel.removeprefix(self._prefix))
            return
        self._connections += 1
        self._revocations_received = -1
        for topic in filter(is_common, self._callbacks):
            self._notify(topic)

    def _on_message(self, channel: str, message: bytes) -> None:
        """A commit's begins with `sender@revocations`. Then comes a payload, or common topics."""
        head, _, rest = message.partition(b" ")
        sender_id, _, revocations = head.partition(b"@")
        if revocations.isdigit():
            self._revocations_received = int(revocations)
        is_own = sender_id.decode(errors="replace") == self.sender_id
        if channel != self._keys.channel:
            if not is_own:
                self._notify(channel.removeprefix(self._prefix), rest)
            return
        for topic in message.decode(errors="replace").split():
            if not is_own or is_common(topic):  # `committed` may come after later messages.
                self._notify(topic)

    def _notify(self, topic: str, payload: bytes = b"") -> None:
        if topic.startswith(PROFILES):
            topic, payload = PROFILES, topic.removeprefix(PROFILES).encode()
        for callback, on_payload in self._callbacks.get(topic, {}).items():
            if payload and on_payload:
                on_payload(payload)
            else:
                callback()
