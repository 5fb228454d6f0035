"""What a move, a socket and an onlooker cost the server."""

import asyncio
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks.live.crowd import Server, connected, idling, play_out, seats_at
from benchmarks.live.meters import cpu_per_second, cpu_seconds, memory, ms
from benchmarks.live.relay import Relay
from benchmarks.live.stage import Table, set_tables
from tests.support.servers import Kletka

GAMES = 50
ROUNDS = 3
PLIES_PER_TURN = 6
IDLE_SOCKETS = 2000
LOBBY_VISITORS = 500
SPECTATORS = 200

dice = Random(1)


async def new_tables(number: int, clock: str = "10+5", shortest: int = 0) -> list[Table]:
    return await asyncio.to_thread(set_tables, number, dice, clock, shortest)


class Cost(NamedTuple):
    """CPU seconds per move."""

    ours: float
    relay: float

    @property
    def ratio(self) -> float:
        return self.ours / self.relay

    def __str__(self) -> str:
        return f"{ms(self.ours)} beside the relay's {ms(self.relay)}: {self.ratio:.2f} times"


async def cost_of_moves(site: Kletka, relay: Relay, tables: list[Table]) -> Cost:
    """Flat out, from the first move of each game to its last, ratings included.

    The two servers take turns every few moves, because a shared machine's speed drifts.
    """
    spent = {site: 0.0, relay: 0.0}
    async with connected(site, seats_at(tables)) as ours, connected(relay, seats_at(tables)) as its:
        await asyncio.sleep(1)
        for first in range(0, 81, PLIES_PER_TURN):
            for server, pairs in ((site, ours), (relay, its)):
                before = cpu_seconds(server)
                await play_out(server, tables, pairs, plies=slice(first, first + PLIES_PER_TURN))
                spent[server] += cpu_seconds(server) - before
    played = sum(len(table.script) for table in tables)
    return Cost(spent[site] / played, spent[relay] / played)


def middle(costs: list[Cost]) -> Cost:
    return sorted(costs, key=lambda cost: cost.ratio)[len(costs) // 2]


async def moves(site: Kletka) -> None:
    """Server CPU per move, beside the bare relay."""
    with Relay() as relay:
        costs = [await cost_of_moves(site, relay, await new_tables(GAMES)) for _ in range(ROUNDS)]
    print(f"Rounds: {', '.join(f'{cost.ratio:.2f}' for cost in costs)}\nMedian: {middle(costs)}")


async def idle(site: Kletka) -> None:
    """CPU per move with and without 2,000 idle sockets, of other players at their games."""
    await _in_a_crowd(site, heartbeats=False)


async def heartbeats(site: Kletka) -> None:
    """The same, with each of those sockets pinging every 3 s as an open page does."""
    await _in_a_crowd(site, heartbeats=True)


async def _in_a_crowd(site: Kletka, *, heartbeats: bool) -> None:
    seats = seats_at(await new_tables(IDLE_SOCKETS // 2, clock="3d"))
    alone, crowded, upkeep = [], [], []
    with Relay() as relay:
        for _ in range(ROUNDS):
            alone.append(await cost_of_moves(site, relay, await new_tables(GAMES)))
            tables = await new_tables(GAMES)
            async with connected(site, seats) as sockets, idling(sockets, heartbeats=heartbeats):
                # Their coming and their leaving are work too, and belong to neither figure.
                await _until_calm(site, 0.5)
                upkeep.append(await cpu_per_second(site, 6))
                crowded.append(await cost_of_moves(site, relay, tables))
            await _until_calm(site, 0.1)
    print(f"Alone: {middle(alone)}\nIn the crowd: {middle(crowded)}")
    print(f"The crowd adds {middle(crowded).ratio / middle(alone).ratio - 1:+.0%}")
    print(f"Keeping it connected takes {ms(median(upkeep))} of CPU a second")


async def _until_calm(site: Kletka, share_of_core: float) -> None:
    # A crowd's bells wait a moment for its boards, so one calm reading proves nothing.
    await asyncio.sleep(2)
    while await cpu_per_second(site, 2) > share_of_core:
        pass


async def sockets(site: Kletka) -> None:
    """Memory per idle socket, beside the relay's."""
    seats = seats_at(await new_tables(IDLE_SOCKETS // 2 + 100, clock="3d"))

    async def per_socket(server: Server) -> float:
        # The first sockets also pay for imports and templates.
        async with connected(server, seats[IDLE_SOCKETS:]):
            await asyncio.sleep(3)
            before = memory(server)
            async with connected(server, seats[:IDLE_SOCKETS]):
                await asyncio.sleep(6)
                return (memory(server) - before) / IDLE_SOCKETS

    # A process that has served before has freed memory to hand, which would flatter it.
    site.restart()
    with Relay() as relay:
        ours, floor = await per_socket(site), await per_socket(relay)
    print(f"Kletka {ours / 1024:.1f} KB, relay {floor / 1024:.1f} KB: {ours / floor:.2f} times")


async def lobby(site: Kletka) -> None:
    """CPU per second for 500 people in the lobby, in two languages, watching six games."""
    tables = await new_tables(6, shortest=60)
    visitors = [(f"/ws/lobby/?lang={('en', 'ru')[n % 2]}", "") for n in range(LOBBY_VISITORS)]
    async with connected(site, seats_at(tables)) as players:
        games = asyncio.create_task(play_out(site, tables, players, pace=1))
        empty = await cpu_per_second(site, 12)
        async with connected(site, visitors) as watching:
            async with idling(watching, heartbeats=False):
                boards = await cpu_per_second(site, 12)
            async with idling(watching, heartbeats=True):
                both = await cpu_per_second(site, 12)
        await games
    print(f"The games alone {ms(empty)} a second; the lobby adds {ms(boards - empty)}", end=", ")
    print(f"and its heartbeats {ms(both - boards)}")


async def spectators(site: Kletka) -> None:
    """CPU that each further spectator adds to a move."""
    costs = []
    for number in (1, 1 + SPECTATORS):
        tables = await new_tables(5)
        seats = [(f"/ws/games/{table.game_id}/", "") for table in tables] * number
        async with connected(site, seats) as watching, idling(watching, heartbeats=False):
            with Relay() as relay:
                costs.append((await cost_of_moves(site, relay, tables)).ours)
    print(f"{ms((costs[1] - costs[0]) / SPECTATORS)} for each of {SPECTATORS} further spectators")
