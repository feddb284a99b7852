"""Many subscribers at once, and moves at a steady rate."""

import asyncio
import gc
from itertools import cycle, islice
from statistics import quantiles
from time import perf_counter

from benchmarks.serving.clients import Table, each
from benchmarks.serving.measuring import Report, micros_of, verdict
from benchmarks.serving.ours import OurTable
from benchmarks.serving.scripts import SEATS, parade_game
from benchmarks.serving.servers import meeplehall

MOVES_A_SECOND = 200
_MOST_MOVES = 36
"""At one table."""
_LONGEST_SECONDS = 45


async def crowd(subscribers: int, at_a_table: int, processes: int = 1) -> Report:
    """A table fails the run if any of its clients misses a version, or gets one twice."""
    with meeplehall(processes) as server:
        first = await OurTable.open(server, parade_game(0))
        await first.play_out()
        empty = server.resident_bytes()
        scripts = cycle(s for s in map(parade_game, range(100)) if len(s.moves) > _MOST_MOVES)
        tables = await each(
            OurTable.open(server, script, at_a_table - SEATS)
            for script in islice(scripts, subscribers // at_a_table)
        )
        delays, seconds = list[float](), 0.0
        period = len(tables) / MOVES_A_SECOND
        moves = min(_MOST_MOVES, round(_LONGEST_SECONDS / period))

        async def play(table: Table, start: float) -> None:
            table.delays = delays
            for number in range(moves):
                await asyncio.sleep(start + number * period - perf_counter())
                await table.move()

        async def play_all() -> None:
            began = perf_counter()
            starts = (began + number / MOVES_A_SECOND for number in range(len(tables)))
            await asyncio.gather(*map(play, tables, starts))
            nonlocal seconds
            seconds = perf_counter() - began

        gc.collect()
        gc.freeze()  # A pause of the clients' would count as the server's.
        micros = await micros_of(server, play_all())
        gc.unfreeze()
        kilobytes = (server.resident_bytes() - empty) / subscribers / 1000
        await each(table.close() for table in [first, *tables])

    made, percentiles = moves * len(tables), quantiles(delays, n=100)
    missed = made * at_a_table - len(delays)
    yield (
        f"{subscribers:,} subscribers, {at_a_table} at a table, {made / seconds:.0f} moves/s, "
        f"API processes: {processes}"
    )
    yield f"  {len(delays):,} updates, {missed} missed: {verdict(not missed)}"
    target = f", target 60: {verdict(kilobytes <= 60)}" if processes == 1 else ""
    yield f"  {kilobytes:.0f} KB each{target}"
    yield (
        f"  from move to update: median {percentiles[49] * 1000:.1f} ms, "
        f"99th percentile {percentiles[98] * 1000:.1f} ms, longest {max(delays) * 1000:.0f} ms"
    )
    busy = (f"{job} {spent / seconds / 1e6:.0%}" for job, spent in micros.items())
    yield f"  of a core: {', '.join(busy)}"
