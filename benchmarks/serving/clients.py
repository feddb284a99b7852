"""What the clients of both servers share: a websocket, and a table that plays a script."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from time import perf_counter
from typing import Any, Self, TypeVar

from websockets.asyncio.client import ClientConnection, connect
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from benchmarks.serving.scripts import Script
from meeplehall.games.catalog import Move

T = TypeVar("T")

PATIENCE = 120
_AT_ONCE = 50


class Line(ClientConnection):
    """Hands each message over as it comes. A task for each socket would slow the load down."""

    on_text: Callable[[bytes], None] | None = None
    bytes_heard = 0

    @classmethod
    async def to(cls, url: str, subprotocol: str | None = None) -> Self:
        return await connect(
            url,
            subprotocols=[subprotocol] if subprotocol else None,
            create_connection=cls,
            compression=None,
            ping_interval=None,
            open_timeout=PATIENCE,
            proxy=None,
        )

    def process_event(self, event: Any) -> None:
        if self.on_text and isinstance(event, Frame) and event.opcode is Opcode.TEXT:
            self.bytes_heard += len(event.data)
            self.on_text(bytes(event.data))
        else:
            super().process_event(event)

    def say(self, text: bytes) -> None:
        if self.state is State.OPEN:  # A ping can cross our closing.
            self.protocol.send_text(text)
            self.send_data()


class Table:
    """A game and its clients, the players first. A move is made once all have seen the last."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.lines: list[Line] = []
        self.made = 0
        self.delays: list[float] | None = None
        """If it is a list, gets the seconds from each move to each of its updates."""
        self._versions: dict[Line, int] = {}
        self._version = self._updates = 0
        self._sent_at = 0.0
        self._news = asyncio.Event()
        self._fault: str | None = None

    @property
    def next_move(self) -> Move | None:
        return self.script.moves[self.made][1] if self.made < len(self.script.moves) else None

    async def move(self) -> None:
        seat, move = self.script.moves[self.made]
        self.made, self._sent_at = self.made + 1, perf_counter()
        await self._send(seat, move)
        await self._until_all_have(self.made)

    async def play_out(self) -> None:
        while self.next_move:
            await self.move()
        await self._finish()

    async def check_scores(self) -> None:
        assert tuple(await self._scores()) == self.script.scores, "It was another game."

    async def close(self) -> None:
        await asyncio.gather(*(line.close() for line in self.lines))

    def _saw(self, line: Line, version: int) -> None:
        if version != self._versions.get(line, version - 1) + 1:
            self._fail(f"Version {version} came after {self._versions[line]}.")
        self._versions[line], self._version = version, max(version, self._version)
        self._updates += 1
        if self.delays is not None:
            self.delays.append(perf_counter() - self._sent_at)
        if self._updates % len(self.lines) == 0:
            self._news.set()

    def _fail(self, fault: str) -> None:
        self._fault = fault
        self._news.set()

    async def _until_all_have(self, changes: int) -> None:
        """That many updates each, after the one that showed the game as they found it."""
        async with asyncio.timeout(PATIENCE):
            while self._updates < (1 + changes) * len(self.lines) and not self._fault:
                self._news.clear()
                await self._news.wait()
        assert self._fault is None, self._fault

    async def _send(self, seat: int, move: Move) -> None:
        raise NotImplementedError

    async def _finish(self) -> None:
        """Waits for what follows the last move."""

    async def _scores(self) -> list[int]:
        raise NotImplementedError


async def each(work: Iterable[Awaitable[T]]) -> list[T]:
    room = asyncio.Semaphore(_AT_ONCE)

    async def one(awaitable: Awaitable[T]) -> T:
        async with room:
            return await awaitable

    return await asyncio.gather(*map(one, work))
