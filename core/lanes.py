"""Threads in which sockets and duties use the database."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from django.db import close_old_connections, connection

T = TypeVar("T")

# Seconds. A flood of moves must not stop all other work.
MOVES_FIRST_FOR = 0.2

_this_thread = threading.local()


class Lane:
    """Threads for one kind of database work, so that a slow kind holds up no other."""

    def __init__(self, name: str, threads: int = 1, head_start: float = 0) -> None:
        self._threads = ThreadPoolExecutor(threads, name, initializer=self._claim_thread)
        self._head_start = head_start
        self._newest: Future[Any] | None = None

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        job: Future[T] = self._threads.submit(_run_and_close_connections, work, args)
        self._newest = job
        if self._head_start and wait([job], self._head_start).done:
            return job.result()
        return await asyncio.wrap_future(job)

    def let_pass(self, seconds: float) -> None:
        """Hold up any other thread, for so long at most, until what is queued now has run."""
        if self._newest and getattr(_this_thread, "lane", None) is not self:
            wait([self._newest], seconds)

    def _claim_thread(self) -> None:
        _this_thread.lane = self


class YieldingLane(Lane):
    """For work that comes in crowds. Python runs one thread at a time, so it would slow moves."""

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        def work_after_moves() -> T:
            let_moves_pass()
            return work(*args)

        return await super().run(work_after_moves)


def let_moves_pass() -> None:
    plays.let_pass(MOVES_FIRST_FOR)


def _run_and_close_connections(work: Callable[..., T], args: tuple[Any, ...]) -> T:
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
visits = YieldingLane("visits")
chores = Lane("chores")
# For the count of messages, which a move may have to wait for. It never uses the database.
counts = Lane("counts")
# For what waits on others, such as a mail server.
slow = Lane("slow")
