"""A move late in a game of Carcassonne, against one early in the same game."""

import asyncio
from functools import partial
from itertools import count, islice

from benchmarks.serving.clients import Table, each
from benchmarks.serving.measuring import Cost, Report, cost_of_a_move, cpu_ratio, shares
from benchmarks.serving.ours import EVERYTHING, TILES, OurTable
from benchmarks.serving.scripts import Script, carcassonne_game
from benchmarks.serving.servers import Server, meeplehall
from meeplehall.games.carcassonne import PlaceTile

EARLY, LATE = range(4, 7), range(69, 72)
"""The tiles whose moves count. The first tile is 1, and the last 72."""


async def late_against_early(tables: int, rounds: int) -> Report:
    scripts = (script for script in map(carcassonne_game, count()) if len(_tiles(script)) == 71)
    games = [list(islice(scripts, tables)) for _ in range(rounds)]
    with meeplehall() as server:
        await _round(server, games[0], TILES)
        for name, subscription, target in ("events", TILES, 1.5), ("every field", EVERYTHING, None):
            costs = [await _round(server, its, subscription) for its in games]
            early, late = zip(*costs, strict=True)
            yield cpu_ratio(f"Carcassonne, tile 70 / tile 5, {name}", late, early, target)
            yield f"  {shares(late)} / {shares(early)}"
            yield f"  bytes to each: {late[0].bytes_to_each:,.0f} / {early[0].bytes_to_each:,.0f}"


async def _round(server: Server, scripts: list[Script], subscription: str) -> list[Cost]:
    tables = await each(OurTable.open(server, s, subscription=subscription) for s in scripts)
    costs = []
    for tiles in EARLY, LATE:
        await asyncio.gather(*(_play_until(tiles.start, table) for table in tables))
        costs.append(await cost_of_a_move(server, tables, partial(_play_until, tiles.stop)))
    await each(table.play_out() for table in tables)
    await each(table.check_scores() for table in tables)
    await each(table.close() for table in tables)
    return costs


async def _play_until(tile: int, table: Table) -> None:
    stop = _tiles(table.script)[tile - 2]
    while table.made < stop:
        await table.move()


def _tiles(script: Script) -> list[int]:
    """The numbers of the moves that lay one."""
    return [number for number, (_, move) in enumerate(script.moves) if type(move) is PlaceTile]
