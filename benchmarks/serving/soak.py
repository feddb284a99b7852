"""The memory of the API and the worker, while games end and clients reconnect."""

import asyncio

from benchmarks.serving.clients import each
from benchmarks.serving.measuring import Report, verdict
from benchmarks.serving.ours import Caller, OurTable
from benchmarks.serving.scripts import SEATS, parade_game
from benchmarks.serving.servers import meeplehall

_STAGES = 10
_FLAT_BYTES = 100
"""For each game. One small object that is kept for each would be more."""


async def soak(games: int, tables: int) -> Report:
    """Each game has a round of moves, a socket that drops and resumes, and resignations."""
    with meeplehall() as server:
        groups = [await Caller.guests(server, SEATS) for _ in range(tables)]
        at_a_stage = max(1, games // _STAGES // tables)

        async def play(group: list[Caller]) -> None:
            for number in range(at_a_stage):
                table = await OurTable.open(server, parade_game(number % 10), callers=group)
                for seat in range(SEATS):
                    if seat == number % SEATS:
                        await table.reconnect(seat)
                    await table.move()
                await table.resign()

        sizes = {"server": list[int](), "worker": list[int]()}
        for _ in range(1 + _STAGES):  # The first warms up.
            await asyncio.gather(*map(play, groups))
            for job, its in sizes.items():
                its.append(server.resident_bytes(job))
        await each(caller.line.close() for group in groups for caller in group)

    played = _STAGES * at_a_stage * tables
    yield f"Memory over {played:,} finished games and as many reconnects"
    for job, its in sizes.items():
        growth = (its[-1] - its[0]) / played
        yield f"  {job}, MB: {' '.join(f'{size / 1e6:.1f}' for size in its)}"
        yield f"    {growth:.0f} bytes a game, flat: {verdict(growth <= _FLAT_BYTES)}"
