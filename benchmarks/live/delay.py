"""How long a move takes to reach both screens."""

import asyncio
import threading
import time
from random import Random
from urllib.parse import urlencode

from benchmarks.live.cost import ROUNDS, new_tables
from benchmarks.live.crowd import Server, connected, play_out, seats_at
from benchmarks.live.meters import memory, ms, percentile_99, spread
from benchmarks.live.relay import Relay
from benchmarks.live.stage import Table, random_game
from tests.support.servers import Kletka, wait_until
from tests.support.visitor import Visitor

GAMES = 500
PACE = 3
MINUTES = 5


async def endurance(site: Kletka) -> None:
    """500 games at once, a move every 3 s in each, for five minutes."""
    # No game lasts that long at this pace, so each pair of seats plays two.
    first, second = await new_tables(GAMES, shortest=50), await new_tables(GAMES, shortest=50)
    for table in first + second:
        del table.script[MINUTES * 60 // PACE // 2 :]

    readings: list[int] = []

    async def read_memory() -> None:
        while True:
            await asyncio.sleep(30)
            readings.append(memory(site) >> 20)

    reader = asyncio.create_task(read_memory())
    delays = await _paced(site, first) + await _paced(site, second)
    reader.cancel()
    lost = await asyncio.to_thread(_unstored, first + second)
    print(f"Kletka: {len(delays)} moves, {lost} lost; {spread(delays)}")
    # Each set of games begins with a thousand sockets' arrival, in the first and the sixth tenth.
    size = len(delays) // 10
    tenths = [ms(percentile_99(delays[n * size : (n + 1) * size])) for n in range(10)]
    print(f"The 99th percentile in each tenth of the run: {', '.join(tenths)}")
    print(f"Its memory every 30 s, in MB: {readings}")
    with Relay() as relay:
        print(f"Relay, for one minute: {spread(await _paced(relay, first, seconds=60))}")


async def engine(site: Kletka) -> None:
    """The delay of people's moves in 100 games, with the engine's pool idle and busy."""
    stop, searches = threading.Event(), []

    def analyse(seed: int) -> None:
        dice = Random(seed)
        while not stop.is_set():
            # A new position each time, since an answer is kept.
            query = urlencode({"rules": "ultimate", "moves": " ".join(random_game(dice)[:8])})
            answer = Visitor(site).get(f"/analysis/evaluation/?deep=1&{query}")
            if answer.status == 200:
                searches.append(seed)
            else:
                time.sleep(0.5)

    idle, busy = [], []
    for number in range(ROUNDS):
        idle += await _paced(site, await new_tables(100, shortest=50), seconds=30)
        tables = await new_tables(100, shortest=50)
        stop.clear()
        analysts = [asyncio.to_thread(analyse, 3 * number + seed) for seed in range(3)]
        analysing = asyncio.gather(*analysts)
        # The very first search waits for the engine to compile.
        await asyncio.to_thread(wait_until, lambda: searches, 180)
        busy += await _paced(site, tables, seconds=30)
        stop.set()
        await analysing
    print(f"Idle: {spread(idle)}\nBusy, over {len(searches)} searches: {spread(busy)}")
    print(f"The 99th percentile is {percentile_99(busy) / percentile_99(idle):.2f} times as long")


async def _paced(server: Server, tables: list[Table], seconds: float = 3600) -> list[float]:
    async with connected(server, seats_at(tables)) as sockets:
        return await play_out(server, tables, sockets, PACE, until=time.monotonic() + seconds)


def _unstored(tables: list[Table]) -> int:
    from games.models import Move

    stored = Move.objects.filter(game__in=[table.game_id for table in tables]).count()
    return sum(len(table.script) for table in tables) - stored
