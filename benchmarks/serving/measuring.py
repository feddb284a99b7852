"""Rounds, and what is reported of them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import TypeAlias

from benchmarks.serving.clients import Table
from benchmarks.serving.servers import Server


@dataclass(frozen=True)
class Cost:
    """Of one move, or one query."""

    micros: dict[str, float]
    """Of CPU, by the job of the process."""
    bytes_to_each: float = 0
    times: int = 1
    """How many it is the mean of."""

    @property
    def total(self) -> float:
        return sum(self.micros.values())

    def __add__(self, other: "Cost") -> "Cost":
        times = self.times + other.times

        def mean(mine: float, theirs: float) -> float:
            return (mine * self.times + theirs * other.times) / times

        micros = {job: mean(spent, other.micros[job]) for job, spent in self.micros.items()}
        return Cost(micros, mean(self.bytes_to_each, other.bytes_to_each), times)


@dataclass(frozen=True)
class Ratio:
    """Two things that were measured in turns."""

    name: str
    unit: str
    rounds: list[tuple[float, float]]
    target: float | None = None

    @property
    def ratios(self) -> list[float]:
        return [this / that for this, that in self.rounds]

    def __str__(self) -> str:
        this, that = (median(side) for side in zip(*self.rounds, strict=True))
        ratio, low, high = median(self.ratios), min(self.ratios), max(self.ratios)
        line = f"{self.name:<48}{this:>8,.0f} /{that:>7,.0f} {self.unit:<5}"
        line += f" {ratio:5.2f} ({low:.2f} to {high:.2f})"
        if self.target:
            line += f"  target {self.target}: {verdict(ratio <= self.target)}"
        return line


Report: TypeAlias = AsyncIterator[Ratio | str]


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def cpu_ratio(
    name: str, these: Sequence[Cost], those: Sequence[Cost], target: float | None = None
) -> Ratio:
    pairs = zip(these, those, strict=True)
    return Ratio(name, "µs", [(this.total, that.total) for this, that in pairs], target)


def shares(costs: Sequence[Cost]) -> str:
    return ", ".join(
        f"{job} {median(cost.micros[job] for cost in costs):,.0f}" for job in costs[0].micros
    )


async def micros_of(server: Server, work: Awaitable[object]) -> dict[str, float]:
    """The CPU that each process spends on the work, and on what it leaves to be done."""
    await asyncio.sleep(0.2)
    before = server.cpu_seconds()
    await work
    await asyncio.sleep(0.02)
    return {job: 1e6 * (now - before[job]) for job, now in server.cpu_seconds().items()}


async def cost_of_a_move(
    server: Server, tables: Sequence[Table], play: Callable[[Table], Awaitable[None]]
) -> Cost:
    """While all the tables play at once."""

    async def play_all() -> None:
        await asyncio.gather(*map(play, tables))

    lines, made = [line for table in tables for line in table.lines], sum(t.made for t in tables)
    for line in lines:
        line.bytes_heard = 0
    micros = await micros_of(server, play_all())
    moves = sum(table.made for table in tables) - made
    heard = sum(line.bytes_heard for line in lines) / len(tables[0].lines)
    return Cost({job: spent / moves for job, spent in micros.items()}, heard / moves, moves)
