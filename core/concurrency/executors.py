"""The thread pools in which sockets and periodic tasks use the database."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeVar

from django.db import close_old_connections, connection

T = TypeVar("T")

# Seconds that other work waits for queued moves. A flood of moves must not stop it for good.
MAX_WAIT_FOR_MOVES = 0.2
# Seconds that the event loop blocks for a move. After so many timeouts in a row, it stops blocking
# for a while.
BLOCK_FOR = 0.005
MAX_TIMEOUTS = 40
BACK_OFF_FOR = 5

_this_thread = threading.local()


class DatabaseExecutor:
    """Threads for one kind of database work, so that a slow kind holds up no other."""

    def __init__(self, name: str, threads: int = 1) -> None:
        self._threads = ThreadPoolExecutor(threads, name, initializer=self._mark_thread)
        self._newest: Future[Any] | None = None

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        job: Future[T] = self._threads.submit(_run_and_close_connections, work, args)
        self._newest = job
        if self._block_briefly(job):
            return job.result()
        return await asyncio.wrap_future(job)

    def wait_for_queue(self, timeout: float) -> None:
        """Block until the jobs queued so far have run, unless called from one of them."""
        if self._newest and getattr(_this_thread, "executor", None) is not self:
            wait([self._newest], timeout)

    def _block_briefly(self, job: Future[Any]) -> bool:
        """Whether the job finished without the event loop having to await it."""
        return False

    def _mark_thread(self) -> None:
        _this_thread.executor = self


class PriorityExecutor(DatabaseExecutor):
    """Blocks the event loop for a few milliseconds, so that a short job runs alone.

    Side by side, the two would trade the GIL at every SQL statement, which costs as much as the
    job. It backs off when jobs keep taking longer, as with a distant database.
    """

    _timeouts = 0
    _back_off_until = 0.0

    def _block_briefly(self, job: Future[Any]) -> bool:
        if time.monotonic() < self._back_off_until:
            return False
        with suppress(TimeoutError):
            job.exception(BLOCK_FOR)
        self._timeouts = 0 if job.done() else self._timeouts + 1
        if self._timeouts == MAX_TIMEOUTS:
            self._timeouts, self._back_off_until = 0, time.monotonic() + BACK_OFF_FOR
        return job.done()


class YieldingExecutor(DatabaseExecutor):
    """Starts each job after the queued moves, which it would otherwise compete with for the GIL."""

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        def work_after_moves() -> T:
            wait_for_queued_moves()
            return work(*args)

        return await super().run(work_after_moves)


def wait_for_queued_moves() -> None:
    move_executor.wait_for_queue(MAX_WAIT_FOR_MOVES)


def _run_and_close_connections(work: Callable[..., T], args: tuple[Any, ...]) -> T:
    try:
        return work(*args)
    finally:
        close_old_connections()


# Moves and other actions in a running game. SQLite takes one writer at a time.
move_executor = PriorityExecutor("moves", threads=1 if connection.vendor == "sqlite" else 3)
# Everything else that a socket does: opening, closing and rendering.
socket_executor = YieldingExecutor("sockets")
# Short periodic tasks.
periodic_executor = DatabaseExecutor("periodic")
# Long periodic tasks, and those that wait for another server, such as mail.
slow_executor = DatabaseExecutor("slow")
# The rate limit on socket messages, which a move may wait for. It never uses the database.
limit_executor = PriorityExecutor("limits")
