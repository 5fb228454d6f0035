"""Work that goes on beside the sockets: in threads for the database, or in tasks of its own."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import Context
from typing import Any, TypeVar

from django.db import close_old_connections, connection

from games.services.refusals import DATABASE_DOWN

logger = logging.getLogger(__name__)

T = TypeVar("T")

# Outages, which need no traceback.
EXPECTED = (*DATABASE_DOWN, ConnectionError)


class Lane:
    """Threads for one kind of database work, so that a slow kind holds up no other."""

    def __init__(self, name: str, threads: int = 1, head_start: float = 0) -> None:
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._head_start = head_start

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        job = self._threads.submit(_tidily, work, args)
        if self._head_start and wait([job], self._head_start).done:
            return job.result()
        return await asyncio.wrap_future(job)


def _tidily(work: Callable[..., T], args: tuple[Any, ...]) -> T:
    try:
        return work(*args)
    finally:
        close_old_connections()


if connection.vendor == "sqlite":
    # It takes one writer at a time, and a move is a millisecond of pure CPU. If the event loop
    # ran beside it, the two would trade the interpreter's lock at every statement, which costs
    # more than the move. So the loop stands still for it, but never for longer than this.
    plays = Lane("plays", head_start=0.005)
else:
    plays = Lane("plays", threads=3)
visits = Lane("visits")
chores = Lane("chores")
engine_lane = Lane("engine")

# The event loop holds its tasks only weakly.
_tasks: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    # A fresh context, or the task would inherit the language of whoever happened to start it.
    task = asyncio.get_running_loop().create_task(work, context=Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


async def repeat(seconds: float, duty: Callable[[], Awaitable[object]], name: str) -> None:
    """Do a duty for ever. A run of failures is logged once, as is its end."""
    failing = False
    while True:
        try:
            await duty()
        except Exception as error:
            if not failing:
                logger.error("Cannot %s: %s", name, error, exc_info=not isinstance(error, EXPECTED))
            failing = True
        else:
            if failing:
                logger.info("Able to %s again", name)
            failing = False
        await asyncio.sleep(seconds)
