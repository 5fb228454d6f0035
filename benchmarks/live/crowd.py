"""Players and onlookers on real sockets."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from random import Random

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from benchmarks.live.relay import Relay
from benchmarks.live.stage import Table
from tests.support.servers import Kletka

Server = Kletka | Relay
Seat = tuple[str, str]  # A socket's path and a session key, which may be empty.

HEARTBEAT = 3
PATIENCE = 60


async def open_socket(server: Server, path: str, session: str) -> ClientConnection:
    socket = await connect(
        server.ws_url + path,
        origin=server.url,
        additional_headers={"Cookie": f"sessionid={session}"},
        compression=None,
        max_queue=None,
        ping_interval=None,
        open_timeout=PATIENCE,
        proxy=None,
    )
    if isinstance(server, Kletka):
        await socket.recv()
    return socket


@asynccontextmanager
async def connected(server: Server, seats: Iterable[Seat]) -> AsyncIterator[list[ClientConnection]]:
    door = asyncio.Semaphore(20)

    async def enter(seat: Seat) -> ClientConnection:
        async with door:
            return await open_socket(server, *seat)

    entered = await asyncio.gather(*map(enter, seats), return_exceptions=True)
    sockets = [socket for socket in entered if isinstance(socket, ClientConnection)]
    try:
        for failure in entered:
            if isinstance(failure, BaseException):
                raise failure
        yield sockets
    finally:
        await asyncio.gather(*(socket.close() for socket in sockets))


def seats_at(tables: list[Table]) -> list[Seat]:
    return [(f"/ws/games/{t.game_id}/", session) for t in tables for session in t.sessions]


@asynccontextmanager
async def idling(sockets: list[ClientConnection], *, heartbeats: bool) -> AsyncIterator[None]:
    """Read whatever comes, and with `heartbeats` ping as an open page does."""

    async def drain(socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while True:
                await socket.recv(decode=False)

    async def beat(socket: ClientConnection, delay: float) -> None:
        await asyncio.sleep(delay)
        while True:
            await socket.send('{"action": "ping"}')
            await asyncio.sleep(HEARTBEAT)

    tasks = [asyncio.create_task(drain(socket)) for socket in sockets]
    if heartbeats:
        step = HEARTBEAT / len(sockets)
        tasks += [asyncio.create_task(beat(s, n * step)) for n, s in enumerate(sockets)]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()


async def play_out(
    server: Server,
    tables: list[Table],
    sockets: list[ClientConnection],
    pace: float = 0,
    until: float = float("inf"),
    plies: slice = slice(None),
) -> list[float]:
    """Play every table's script, a move each `pace` seconds or flat out.

    Returns each move's delay from being sent to having reached both screens.
    """
    delays: list[float] = []

    async def play(table: Table, pair: list[ClientConnection], due: float) -> None:
        for ply, move in list(enumerate(table.script))[plies]:
            if pace:
                await asyncio.sleep(due + ply * pace - time.monotonic())
            if (sent := time.monotonic()) > until:
                return
            message = json.dumps({"action": "move", "move": move, "ply": str(ply)})
            proof = message if isinstance(server, Relay) else f'data-ply="{ply + 1}"'
            await pair[ply % 2].send(message)
            async with asyncio.timeout(PATIENCE):
                for socket in pair:
                    while proof.encode() not in await socket.recv(decode=False):
                        pass
            delays.append(time.monotonic() - sent)

    dice, now = Random(0), time.monotonic()
    await asyncio.gather(
        *(
            play(table, sockets[2 * n : 2 * n + 2], now + dice.random() * pace)
            for n, table in enumerate(tables)
        )
    )
    return delays
