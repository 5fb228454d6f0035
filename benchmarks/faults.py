"""Breaks the site in the middle of rated games and tournaments, and checks that nothing is lost.

python -m benchmarks.faults [--postgres] [--seed N] [--games N] [--rounds N] [--outage SECONDS]
"""

import argparse
import asyncio
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from django.db import connection

from benchmarks.bursts.entrants import Event
from benchmarks.bursts.players import CLOCK, Seat
from benchmarks.bursts.scene import until
from benchmarks.live.stage import Stage, Table, set_tables, staged
from tests.support.servers import Kletka, Service, wait_until

CLICK_AGAIN_AFTER = 0.2


class Player(Seat):
    """Clicks again when a move is refused, and remembers the furthest that the game has got."""

    def __init__(self, site: Kletka, table: Table, side: int, pace: float) -> None:
        super().__init__(site, table, side, pace)
        self.seen = 0
        self.saw_a_move_undone = False

    @property
    def is_done(self) -> bool:
        return self.ply == len(self.table.script)

    def hurry(self) -> None:
        self._pace = 0

    def _on_message(self, html: str) -> None:
        has_moved = self._sent_at is not None
        super()._on_message(html)
        self.saw_a_move_undone |= 0 <= self.ply < self.seen
        self.seen = max(self.seen, self.ply)
        if 'data-code="not_stored"' in html and has_moved:
            self._turn = asyncio.create_task(self._click_again(self.ply))

    async def _click_again(self, ply: int) -> None:
        await asyncio.sleep(CLICK_AGAIN_AFTER)
        self._sent_at = time.monotonic()
        await self.socket.send(action="move", move=self.table.script[ply], ply=str(ply))


def faults(stage: Stage, seconds: float, dice: Random) -> dict[str, Callable[[], None]]:
    def take_down(service: Service, end: Callable[[], object]) -> None:
        end()
        time.sleep(seconds)
        service.start()

    def kill_worker() -> None:
        started = stage.site.log.count("Serving on")
        os.kill(dice.choice(stage.site.worker_pids), signal.SIGKILL)
        wait_until(lambda: stage.site.log.count("Serving on") > started)

    of_any_site: dict[str, Callable[[], None]] = {
        "SIGKILL for the server": partial(take_down, stage.site, stage.site.kill),
        "restart of the server": partial(take_down, stage.site, stage.site.stop),
    }
    if not (stage.postgres and stage.redis):
        return of_any_site
    return of_any_site | {
        "SIGKILL for one worker": kill_worker,
        "restart of Redis": partial(take_down, stage.redis, stage.redis.kill),
        "restart of PostgreSQL": partial(take_down, stage.postgres, stage.postgres.stop),
    }


async def one_round(
    stage: Stage,
    tables: list[Table],
    events: list[Event],
    options: argparse.Namespace,
    dice: Random,
) -> list[str]:
    players = [Player(stage.site, table, side, options.pace) for table in tables for side in (0, 1)]
    pages = [asyncio.create_task(player.socket.stay_connected()) for player in players]
    pace = options.pace

    def seat_at(table: Table, side: int) -> Player:
        return Player(stage.site, table, side, pace)

    for event in events:
        pages.append(asyncio.create_task(event.attend(seat_at)))
        await until(lambda event=event: len(event.pages_open) == event.size)
        await event.organise("start")

    def entrants() -> list[Player]:
        return [seat for event in events for seat in event.seats]

    async def all_move_on() -> None:
        goals = {player: max(player.ply, 0) + 2 for player in players}
        await until(lambda: all(p.ply >= goal or p.is_done for p, goal in goals.items()))

    found = []
    await all_move_on()
    chosen = list(faults(stage, options.outage, dice).items())
    for name, fault in dice.sample(chosen, len(chosen)):
        await asyncio.sleep(dice.random())
        running = sum(not player.is_done for player in players) // 2
        plies = {player: player.ply for player in players}
        await asyncio.to_thread(fault)
        await all_move_on()
        lost = await asyncio.to_thread(most_lost, plies)
        print(f"  {name}, with {running} games running: at most {lost:.2f} s lost", flush=True)
        if lost > options.allowed_loss:
            found.append(f"{name} cost a player {lost:.2f} s of clock")
    for event in events:
        await event.organise("end")
    pace = 0
    for player in players + entrants():
        player.hurry()
    await until(lambda: all(player.is_done for player in players))
    await until(lambda: all(event.is_over and not event.games_running for event in events))
    print(f"  An arena and a Swiss went on, with {len(entrants()) // 2} games", flush=True)
    for page in pages:
        page.cancel()
    return found + await asyncio.to_thread(lambda: list(lost_moves(players + entrants())))


def most_lost(since_ply: dict[Player, int]) -> float:
    """The most seconds that one move took off a stored clock, beyond its player's thinking."""
    from games.models import Move

    losses = [0.0]
    for player, first in since_ply.items():
        left = dict(Move.objects.filter(game=player.table.game_id).values_list("ply", "time_left"))
        losses += [
            (left[ply - 2] - left[ply]) / 1000 - thought
            for ply, thought in list(player.thought.items())
            if ply >= max(first, 2) and ply in left
        ]
    connection.close()  # The next fault may break it.
    return max(losses)


def lost_moves(players: list[Player]) -> Iterator[str]:
    from games.models import Game

    for player in players:
        game = Game.objects.get(pk=player.table.game_id)
        if player.saw_a_move_undone:
            yield f"{game}: a move was seen, and later was not"
        if [row.text for row in game.move_rows.all()] != player.table.script:
            yield f"{game}: {player.seen} moves were seen, and {game.ply} are stored"
        if game.ending != "board":
            yield f"{game}: ended by {game.ending or game.abort_reason}"
    connection.close()  # Each round has new threads, which would use up the pool.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="two workers, and all five faults")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--outage", type=float, default=45, help="seconds")
    parser.add_argument("--pace", type=float, default=1.5, help="seconds a move, on average")
    parser.add_argument("--allowed-loss", type=float, default=1, help="seconds of a player's clock")
    options = parser.parse_args()

    # An odd number, so that the Swiss has byes and the arena someone waiting.
    entrants = max(3, options.games // 10 * 2 + 1)
    dice, found = Random(options.seed), []
    with staged(on_postgres=options.postgres, workers=2 if options.postgres else 1) as stage:
        for number in range(1, options.rounds + 1):
            print(f"Round {number}", flush=True)
            tables = set_tables(options.games, dice, CLOCK, shortest=60)
            events = [
                Event(stage.site, entrants, kind="arena", rules="classic"),
                Event(stage.site, entrants, kind="swiss", rules="closed"),
            ]
            connection.close()
            found += asyncio.run(one_round(stage, tables, events, options, dice))
        audit = stage.site.manage("audit")
    print(*found, (audit.stdout + audit.stderr).strip(), sep="\n")
    if found or audit.returncode:
        sys.exit(1)
    print("Every move that was seen is stored, every game went on, and no clock paid for a fault.")


if __name__ == "__main__":
    main()
