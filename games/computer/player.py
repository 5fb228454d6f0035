"""Plays the computer's turns: at once after a push, and by polling in case one was lost."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from random import Random

from core import periodic
from core.concurrency.executors import move_executor
from core.concurrency.tasks import spawn
from core.faults import log_and_continue
from core.pool import PoolFull, Priority, timed
from core.refusals import DATABASE_DOWN
from core.sockets.hub import hub
from games.computer import turns, workers
from games.computer.turns import Turn
from games.engine import EngineUnavailable
from games.engine.levels import choose_move
from games.play import events
from games.rules import position_after

POLL_EVERY = 1
# Long enough for the player to see their own mark drawn first.
SHORTEST_REPLY = 0.3


class Computer:
    def __init__(self) -> None:
        self._in_progress: set[Turn] = set()
        self._game_changed = asyncio.Event()

    async def play(self) -> None:
        hub.subscribe(events.COMPUTER_TOPIC, self._on_push)
        while True:
            self._game_changed.clear()
            room = workers.pool.places - len(self._in_progress)
            for turn in await workers.executor.run(turns.claim, room):
                if turn not in self._in_progress:
                    self._in_progress.add(turn)
                    spawn(self._take_turn(turn))
            await periodic.sleep.pause(POLL_EVERY, self._game_changed)

    async def _on_push(self, game_id: str) -> None:
        # Even if the person is to move: the engine can load while they think.
        workers.pool.wake()
        self._game_changed.set()

    async def _take_turn(self, turn: Turn) -> None:
        try:
            # Any failure leaves the turn due, to be claimed again when its lease runs out.
            with (
                log_and_continue("move for the computer in game", turn.game_id),
                suppress(EngineUnavailable, PoolFull, *DATABASE_DOWN),
            ):
                await self._think_and_move(turn)
        finally:
            self._in_progress.discard(turn)

    async def _think_and_move(self, turn: Turn) -> None:
        level = turn.computer.level
        assert level is not None
        position = position_after(turn.rules, turn.transcript)
        seconds_left = turn.seconds_left_among(len(self._in_progress) / workers.pool.size)
        think = partial(choose_move, level, position, Random(), seconds_left)
        reply_at = time.monotonic() + SHORTEST_REPLY
        search = workers.submit(position.rules, Priority.URGENT, partial(timed, think), level)
        move, seconds = await asyncio.wrap_future(search)
        await asyncio.sleep(reply_at - time.monotonic())
        await move_executor.run(turns.play, turn, move, seconds)
