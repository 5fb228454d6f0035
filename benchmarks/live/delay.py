"""How long a move takes to reach both screens."""

import asyncio
import time

from benchmarks.live.cost import new_tables
from benchmarks.live.crowd import Server, connected, play_out, seats_at
from benchmarks.live.meters import memory, spread
from benchmarks.live.relay import Relay
from benchmarks.live.stage import Table
from tests.support.servers import Kletka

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
    print(f"Its memory every 30 s, in MB: {readings}")
    with Relay() as relay:
        print(f"Relay, for one minute: {spread(await _paced(relay, first, seconds=60))}")


async def _paced(server: Server, tables: list[Table], seconds: float = 3600) -> list[float]:
    async with connected(server, seats_at(tables)) as sockets:
        return await play_out(server, tables, sockets, PACE, until=time.monotonic() + seconds)


def _unstored(tables: list[Table]) -> int:
    from games.models import Move

    stored = Move.objects.filter(game__in=[table.game_id for table in tables]).count()
    return sum(len(table.script) for table in tables) - stored
