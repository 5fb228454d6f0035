"""Breaks the site in the middle of many rated games, and checks that nothing was lost.

python -m benchmarks.faults [--postgres] [--seed N] [--games N] [--rounds N] [--outage SECONDS]
"""

import argparse
import asyncio
import json
import os
import re
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from random import Random

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from benchmarks.live.crowd import connected, seats_at
from benchmarks.live.stage import Stage, Table, set_tables, staged
from tests.support.servers import Service, wait_until

# Short enough that an outage charged to a player would soon make a flag fall.
CLOCK, INCREMENT = "0.5+2", 2000
PACE = 1.5
PATIENCE = 5
# Leaves time for the stamp just before an outage, which is not credited.
SLACK = 1.5

Outage = tuple[datetime, datetime]


class Players:
    """Both sides of one game, who do what their pages would: reconnect, look, and go on."""

    def __init__(self, stage: Stage, table: Table) -> None:
        self.stage, self.table = stage, table
        self.pace = PACE
        self.seen = 0
        self.is_over = False
        self.complaints: list[str] = []

    async def play(self) -> None:
        while not self.is_over:
            with suppress(OSError, EOFError, WebSocketException, TimeoutError):
                async with connected(self.stage.site, seats_at([self.table])) as pair:
                    await self._play_on(pair)
            await asyncio.sleep(0.3)

    async def _play_on(self, pair: list[ClientConnection]) -> None:
        seen_before = self.seen
        await pair[0].send('{"action": "sync"}')
        if (ply := await self._look(pair[0])) < seen_before:
            self.complaints.append(f"saw move {seen_before}, and later only move {ply}")
        while not self.is_over:
            await asyncio.sleep(self.pace)
            ply = self.seen
            move = {"action": "move", "move": self.table.script[ply], "ply": ply}
            await pair[ply % 2].send(json.dumps(move))
            for socket in pair:
                while await self._look(socket) <= ply:
                    pass

    async def _look(self, socket: ClientConnection) -> int:
        async with asyncio.timeout(PATIENCE):
            while not (board := re.search(r'data-ply="(\d+)"', html := str(await socket.recv()))):
                pass
        self.seen = max(self.seen, int(board[1]))
        self.is_over |= 'data-status="playing"' not in html
        return int(board[1])


def faults(stage: Stage, seconds: float, dice: Random) -> dict[str, Callable[[], Outage | None]]:
    """Each fault returns the time in which no move could be stored, if there was one."""

    def take_down(service: Service, end: Callable[[], object]) -> Outage:
        end()
        began = datetime.now(UTC)
        time.sleep(seconds)
        ended = datetime.now(UTC)
        service.start()
        return began, ended

    def kill_worker() -> None:
        victim = dice.choice(stage.site.worker_pids)
        os.kill(victim, signal.SIGKILL)
        wait_until(lambda: len(set(stage.site.worker_pids) - {victim}) == stage.site.workers)

    def restart_redis() -> None:
        assert stage.redis
        take_down(stage.redis, stage.redis.kill)

    def restart_postgres() -> Outage:
        assert stage.postgres
        return take_down(stage.postgres, stage.postgres.stop)

    of_any_site: dict[str, Callable[[], Outage | None]] = {
        "SIGKILL for the server": lambda: take_down(stage.site, stage.site.kill)
    }
    if not stage.postgres:
        return of_any_site
    return of_any_site | {
        "SIGKILL for one worker": kill_worker,
        "restart of Redis": restart_redis,
        "restart of PostgreSQL": restart_postgres,
    }


async def one_round(stage: Stage, tables: list[Table], outage: float, dice: Random) -> list[str]:
    games = [Players(stage, table) for table in tables]
    playing = asyncio.gather(*(game.play() for game in games))

    async def all_move_on() -> None:
        before = [game.seen for game in games]
        async with asyncio.timeout(90):
            while any(g.seen < n + 2 and not g.is_over for g, n in zip(games, before, strict=True)):
                await asyncio.sleep(0.1)
        await asyncio.sleep(dice.random())

    outages = []
    chosen = list(faults(stage, outage, dice).items())
    for name, fault in dice.sample(chosen, len(chosen)):
        await all_move_on()
        print(f"  {name}, with {sum(not game.is_over for game in games)} games running", flush=True)
        outages.append(await asyncio.to_thread(fault))
    await all_move_on()
    for game in games:
        game.pace = 0
    await asyncio.wait_for(playing, 180)
    return await asyncio.to_thread(lambda: list(losses(games, list(filter(None, outages)))))


def losses(games: list[Players], outages: list[Outage]) -> Iterator[str]:
    from games.models import Game

    for players in games:
        game = Game.objects.get(pk=players.table.game_id)
        rows = list(game.move_rows.all())
        yield from (f"{game}: {complaint}" for complaint in players.complaints)
        if len(rows) < players.seen or [row.text for row in rows] != players.table.script:
            yield f"{game}: {players.seen} moves were seen, and {len(rows)} are stored"
        if game.ending != "board":
            yield f"{game}: ended by {game.ending or game.abort_reason}"
        for own_last, (previous, row) in zip(rows, pairwise(rows[1:]), strict=False):
            charged = timedelta(milliseconds=own_last.time_left + INCREMENT - row.time_left)
            credited = row.played_at - previous.played_at - charged
            for began, ended in outages:
                spans = previous.played_at < began and ended < row.played_at
                if spans and credited < ended - began - timedelta(seconds=SLACK):
                    yield f"{game}: move {row.ply + 1} was charged for an outage"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="two workers, and all four faults")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--outage", type=float, default=45, help="seconds; more than 3")
    options = parser.parse_args()

    dice, found = Random(options.seed), []
    with staged(on_postgres=options.postgres, workers=2 if options.postgres else 1) as stage:
        for number in range(1, options.rounds + 1):
            print(f"Round {number}", flush=True)
            tables = set_tables(options.games, dice, CLOCK, shortest=60)
            found += asyncio.run(one_round(stage, tables, options.outage, dice))
        audit = stage.site.manage("audit")
    print(*found, (audit.stdout + audit.stderr).strip(), sep="\n")
    if found or audit.returncode:
        sys.exit(1)
    print("Every move that was seen is stored, every game went on, and no outage was charged.")


if __name__ == "__main__":
    main()
