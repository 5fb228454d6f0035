"""What a move, a socket and an onlooker cost the server."""

import asyncio
from random import Random
from statistics import median

from benchmarks.live.crowd import Server, connected, idling, play_out, seats_at
from benchmarks.live.meters import cpu_per_second, cpu_seconds, memory, ms
from benchmarks.live.relay import Relay
from benchmarks.live.stage import Table, set_tables
from tests.support.servers import Kletka

GAMES = 50
ROUNDS = 3
IDLE_SOCKETS = 2000
LOBBY_VISITORS = 500
SPECTATORS = 200

dice = Random(1)


async def new_tables(number: int, clock: str = "10+5", shortest: int = 0) -> list[Table]:
    return await asyncio.to_thread(set_tables, number, dice, clock, shortest)


async def cpu_per_move(server: Server, tables: list[Table]) -> float:
    """Flat out, from the first move of each game to its last, ratings included."""
    async with connected(server, seats_at(tables)) as sockets:
        await asyncio.sleep(1)
        before = cpu_seconds(server)
        moves = len(await play_out(server, tables, sockets))
        return (cpu_seconds(server) - before) / moves


async def moves(site: Kletka) -> None:
    """Server CPU per move, beside the bare relay."""
    with Relay() as relay:
        ours, floor = [], []
        for _ in range(ROUNDS):
            tables = await new_tables(GAMES)
            ours.append(await cpu_per_move(site, tables))
            floor.append(await cpu_per_move(relay, tables))
    print(f"Kletka {ms(median(ours))}, relay {ms(median(floor))}", end=": ")
    print(f"{median(ours) / median(floor):.2f} times the relay")


async def idle(site: Kletka) -> None:
    """CPU per move with and without 2,000 other players sitting at their games."""
    seats = seats_at(await new_tables(IDLE_SOCKETS // 2, clock="3d"))
    alone, crowded = [], []
    for _ in range(ROUNDS):
        alone.append(await cpu_per_move(site, await new_tables(GAMES)))
        async with connected(site, seats) as sockets, idling(sockets, heartbeats=True):
            crowded.append(await cpu_per_move(site, await new_tables(GAMES)))
            heartbeats = await cpu_per_second(site, 6)
        # Their leaving is work too, and belongs to neither figure.
        while await cpu_per_second(site, 2) > 0.1:
            pass
    print(f"Alone {ms(median(alone))}, in the crowd {ms(median(crowded))}", end=": ")
    print(f"{median(crowded) / median(alone) - 1:+.0%}")
    print(f"The crowd's heartbeats and leases take {ms(heartbeats)} of CPU a second")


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
            costs.append(await cpu_per_move(site, tables))
    print(f"{ms((costs[1] - costs[0]) / SPECTATORS)} for each of {SPECTATORS} further spectators")
