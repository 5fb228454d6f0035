"""Games that run beside a burst, and what the burst did to them."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

import psutil

from benchmarks.bursts.browser import mishaps
from benchmarks.bursts.players import CLOCK, Seat, clock_lost, seats_at
from benchmarks.live.stage import set_tables
from tests.support.servers import Kletka

GAMES = 20
PACE = 1
PATIENCE = 120


class Figure(NamedTuple):
    name: str
    value: float
    unit: str = ""
    most: float | None = None

    @property
    def is_missed(self) -> bool:
        return self.most is not None and self.value > self.most

    def __str__(self) -> str:
        target = "" if self.most is None else f"at most {self.most:g}"
        verdict = "MISSED" if self.is_missed else ""
        amount = f"{round(self.value, 2):g} {self.unit}"
        return f"  {self.name:<44}{amount:<11}{target:<14}{verdict}".rstrip()


class Scene:
    def __init__(self, site: Kletka) -> None:
        self.site = site
        self.running: list[Seat] = []
        # Players of the burst itself. Their clocks count too.
        self.newcomers: list[Seat] = []
        self.peak_memory = 0.0
        self._tasks: list[asyncio.Task[Any]] = []

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]:
        self._tasks.append(asyncio.create_task(work))
        return self._tasks[-1]

    async def start_games(self, number: int = GAMES, pace: float = PACE) -> None:
        """Returns once every clock is running. What comes after is measured."""
        tables = await asyncio.to_thread(set_tables, number, Random(0), CLOCK, shortest=55)
        self.running = seats_at(self.site, tables, pace)
        for seat in self.running:
            self.spawn(seat.socket.stay_connected())
            await seat.is_live.wait()
        await until(lambda: all(seat.ply >= 2 for seat in self.running))
        for seat in self.running:
            seat.waits.clear()
        self.spawn(self._watch_memory())

    def memory(self) -> float:
        """In MB: the server and all of its workers, but not PostgreSQL or Redis."""
        total = 0
        with suppress(psutil.NoSuchProcess):
            server = psutil.Process(self.site.pid)
            for process in [server, *server.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    total += process.memory_info().rss
        return total / 2**20

    async def play(self, burst: Callable[["Scene"], Awaitable[list[Figure]]]) -> list[Figure]:
        async with asyncio.timeout(2 * PATIENCE):
            own = await burst(self)
            # A loss shows only once the move that bore it is stored.
            goals = {seat: min(seat.ply + 2, len(seat.table.script)) for seat in self.running}
            await until(lambda: all(seat.ply >= goal for seat, goal in goals.items()))
        longest = max(seat.longest_wait for seat in self.running)
        for task in self._tasks:
            if task.done() and not task.cancelled():
                task.result()
            task.cancel()
        seats = self.running + self.newcomers
        lost = await asyncio.to_thread(lambda: max(map(clock_lost, seats)))
        moves = sum(len(seat.waits) for seat in self.running)
        return [
            *own,
            Figure(f"Longest wait of {moves} moves in running games", longest, "s", 0.5),
            Figure("Answers with 5xx", mishaps["5xx"], most=0),
            Figure("Most clock lost by one player", lost, "s", 1),
            Figure("Peak memory", round(self.peak_memory), "MB", 800),
            Figure("Pages that asked to retry", mishaps["retry pages"]),
            Figure("Socket time-outs", mishaps["socket time-outs"]),
        ]

    async def _watch_memory(self) -> None:
        while True:
            self.peak_memory = max(self.peak_memory, await asyncio.to_thread(self.memory))
            await asyncio.sleep(0.1)


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.05)
