"""What each server process does by the clock. Every duty is safe to run in several at once."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial

from django.core.management import call_command
from django.utils import timezone

from games.live import lobby, watches
from games.live.background import Lane, chores, repeat, spawn, visits
from games.live.computer import Computer
from games.live.hub import hub
from games.live.layers import layer_answers
from games.live.quotas import census
from games.live.reviewer import review_games
from games.services import endings, explorer, outages, presence, reminders, seeks

STAMP_EVERY = 1

# Time is judged in a lane of its own, and mail servers are slow.
_clocks = Lane("clocks")
_slow = Lane("slow")


class Timekeeper:
    """Judges deadlines, but only while the site is known to be up."""

    def __init__(self) -> None:
        self._stamped_at = float("-inf")
        self._layer_was_down = False

    async def tick(self) -> None:
        if time.monotonic() - self._stamped_at >= STAMP_EVERY:
            await self._check_layer()
            await _clocks.run(lambda: outages.stamp(timezone.now()))
            self._stamped_at = time.monotonic()
            await _clocks.run(presence.expire)
        await _clocks.run(endings.end_overdue)

    async def _check_layer(self) -> None:
        if not await layer_answers():
            self._layer_was_down = True
            raise ConnectionError("the channel layer does not answer")
        if self._layer_was_down:
            self._layer_was_down = False
            for topic in hub.topics():
                if topic.startswith("inbox."):
                    await hub.deliver(topic, "")


def _duties() -> list[tuple[float, Callable[[], Awaitable[object]], str]]:
    return [
        (0.25, Timekeeper().tick, "keep time"),
        (0.5, lobby.open_games.refresh, "list open games"),
        (0.5, review_games, "review games"),
        (1, Computer().play, "move for the computer"),
        (1, partial(chores.run, seeks.pair_waiting), "pair players"),
        (1, partial(chores.run, explorer.count_finished_games), "count openings"),
        (1, partial(visits.run, census.carry_over), "count sockets"),
        (2, lobby.live_games.refresh, "show live games"),
        (1.5, watches.catch_up, "catch up on missed pushes"),
        (3, watches.renew_presence, "renew presence"),
        (10, partial(chores.run, seeks.forget_lapsed), "forget lapsed seeks"),
        (60, partial(_slow.run, reminders.send_due), "send reminders"),
        (24 * 3600, partial(_slow.run, call_command, "clearsessions"), "clear old sessions"),
    ]


_started_in: asyncio.AbstractEventLoop | None = None


def start() -> None:
    """Call it inside the server's event loop. A second call does nothing."""
    global _started_in
    if _started_in is not asyncio.get_running_loop():
        _started_in = asyncio.get_running_loop()
        hub.start()
        for seconds, duty, name in _duties():
            spawn(repeat(seconds, duty, name))
