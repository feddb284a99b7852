"""Clients of boardgame.io: its lobby's routes, and socket.io's messages on a plain websocket."""

from functools import partial
from typing import Self

import httpx
from msgspec import Raw, Struct, field, json

from benchmarks.serving.clients import Line, Table
from benchmarks.serving.scripts import SEATS, Script
from benchmarks.serving.servers import Server
from meeplehall.games import parade
from meeplehall.games.catalog import Move

_EVENT = b"42/parade,"


class _State(Struct):
    number: int = field(name="_stateID")


class _Sync(Struct):
    state: _State


class TheirTable(Table):
    @classmethod
    async def open(cls, server: Server, script: Script, spectators: int = 0) -> Self:
        table = cls(script)
        table._lobby = f"http://127.0.0.1:{server.ports[0]}/games/parade"
        setup = {"deck": list(map(parade.ALL_CARDS.index, script.options.deck))}
        async with _http() as http:
            made = await http.post(
                f"{table._lobby}/create", json={"numPlayers": SEATS, "setupData": setup}
            )
            table._id, table._credentials = made.json()["matchID"], []
            for seat in map(str, range(SEATS)):
                joined = await http.post(
                    f"{table._lobby}/{table._id}/join", json={"playerID": seat, "playerName": "Ada"}
                )
                table._credentials.append(joined.json()["playerCredentials"])

        url = f"ws://127.0.0.1:{server.ports[0]}/socket.io/?EIO=4&transport=websocket"
        for _ in range(SEATS + spectators):
            table.lines.append(line := await Line.to(url))
            await line.recv()
            await line.send("40/parade,")
            await line.recv()
            line.on_text = partial(table._hear, line)
        for seat, line in enumerate(table.lines):
            who = [str(seat), table._credentials[seat]] if seat < SEATS else [None, None]
            line.say(_EVENT + json.encode(["sync", table._id, *who, SEATS]))
        await table._until_all_have(0)
        return table

    def _hear(self, line: Line, text: bytes) -> None:
        if text == b"2":
            line.say(b"3")
        elif text.startswith(_EVENT):
            kind, _, what, *_ = json.decode(text[len(_EVENT) :], type=list[Raw])
            if bytes(kind) == b'"update"':
                self._saw(line, json.decode(what, type=_State).number)
            elif bytes(kind) == b'"sync"':
                self._saw(line, json.decode(what, type=_Sync).state.number)

    async def _send(self, seat: int, move: Move) -> None:
        number = parade.ALL_CARDS.index
        payload = {"playerID": str(seat), "credentials": self._credentials[seat]} | (
            {"type": "playCard", "args": [number(move.card)]}
            if isinstance(move, parade.PlayCard)
            else {"type": "discardCards", "args": [list(map(number, move.cards))]}
        )
        action = {"type": "MAKE_MOVE", "payload": payload}
        message = ["update", action, self._version, self._id, str(seat)]
        self.lines[seat].say(_EVENT + json.encode(message))

    async def _scores(self) -> list[int]:
        async with _http() as http:
            return (await http.get(f"{self._lobby}/{self._id}")).json()["gameover"]["scores"]


def _http() -> httpx.AsyncClient:
    return httpx.AsyncClient(verify=False, trust_env=False)  # No TLS, so no certificates to load.
