"""Periodic tasks. Every server process runs them, so each must be safe to run twice at once.

With no visitor and nothing due, the whole site sleeps: no task runs more than once a minute. A task
with nothing to do must therefore write nothing. An app registers its tasks in `AppConfig.ready`.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from django.utils import timezone

from core import publishing
from core.concurrency.executors import DatabaseExecutor, periodic_executor
from core.concurrency.tasks import repeat, spawn
from core.sockets.hub import hub

TOPIC = "awake"
# In seconds. The site stays awake for longer than a lease lasts.
CHECK_EVERY = 5
AWAKE_FOR = 20
PAUSE_IN_SLEEP = 60
WAKE_EARLY_BY = timedelta(minutes=1)
LONGEST_SLEEP = timedelta(days=1)

DueTimes = Callable[[], Iterable[datetime | None]]


class PeriodicTask(NamedTuple):
    seconds: float
    run: Callable[[], Awaitable[object]]


class Sleep:
    """Whether the site sleeps. Each process restarts one timer on the same push, so all agree."""

    def __init__(self) -> None:
        # When something is next due, or None while the site is awake. Any thread may read it.
        self.until: datetime | None = None
        self._next_due = timezone.now()
        self._due_times: list[DueTimes] = []
        self._visitors = 0
        self._timer: asyncio.TimerHandle | None = None
        self._long_pauses: set[asyncio.Event] = set()

    @property
    def is_awake(self) -> bool:
        """False too in a process that serves nothing, such as a management command."""
        return self._timer is not None and self.until is None

    def wake_for(self, due_times: DueTimes) -> None:
        """Be awake at the times that this reads from the database. A past one means now."""
        self._due_times.append(due_times)

    @contextmanager
    def visit(self) -> Iterator[None]:
        """Be awake for a request or a socket, and for a while after it."""
        self._visitors += 1
        self.wake()
        try:
            yield
        finally:
            self._visitors -= 1

    def wake(self) -> None:
        """Wake every process, or keep them awake. They are told at most once a second."""
        if (
            not self._timer
            or self._timer.when() < asyncio.get_running_loop().time() + AWAKE_FOR - 1
        ):
            self._stay_awake()
            publishing.outbox(publishing.Message(TOPIC, ""))

    async def pause(self, seconds: float, ended_by: asyncio.Event | None = None) -> None:
        """Wait between two runs of a task. In sleep that is at least a minute, or until waking."""
        event = ended_by or asyncio.Event()
        if self.until and seconds < PAUSE_IN_SLEEP:
            seconds = PAUSE_IN_SLEEP
            self._long_pauses.add(event)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await event.wait()
        self._long_pauses.discard(event)

    async def check(self) -> None:
        """It only reads. So it also finds the work that a process has made without a push."""
        self._next_due = await periodic_executor.run(self._read_next_due)
        if self._is_needed():
            self.wake()
        elif self.until:
            self.until = self._next_due

    async def on_push(self, _body: str) -> None:
        self._stay_awake()

    def _read_next_due(self) -> datetime:
        times = [at for due_times in self._due_times for at in due_times() if at]
        return min([timezone.now() + LONGEST_SLEEP, *times])

    def _is_needed(self) -> bool:
        return self._visitors > 0 or self._next_due < timezone.now() + WAKE_EARLY_BY

    def _stay_awake(self) -> None:
        self.until = None
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(AWAKE_FOR, self._fall_asleep)
        for event in self._long_pauses:
            event.set()

    def _fall_asleep(self) -> None:
        # The checks may have failed or stalled meanwhile.
        if self._is_needed():
            self.wake()
        else:
            self.until = self._next_due


sleep = Sleep()

_tasks: dict[str, PeriodicTask] = {}
_running: list[asyncio.Task[None]] = []
_started_in: asyncio.AbstractEventLoop | None = None


def register(
    name: str,
    work: Callable[[], object],
    *,
    every: float,
    executor: DatabaseExecutor = periodic_executor,
) -> None:
    """Call `work` in a database thread. The name completes “Cannot …” in the log."""
    register_async(name, partial(executor.run, work), every=every)


def register_async(name: str, run: Callable[[], Awaitable[object]], *, every: float) -> None:
    _tasks[name] = PeriodicTask(every, run)


def start() -> None:
    """Call it inside the server's event loop. A second call does nothing."""
    global _started_in
    if _started_in is not asyncio.get_running_loop():
        _started_in = asyncio.get_running_loop()
        hub.subscribe(TOPIC, sleep.on_push)
        sleep.wake()
        _running.append(spawn(repeat(CHECK_EVERY, sleep.check, "see what is due")))
        for name, task in _tasks.items():
            _running.append(spawn(repeat(task.seconds, task.run, name, sleep.pause)))


def stop() -> None:
    """Call it as the server begins to stop, so that this process no longer counts as alive."""
    while _running:
        _running.pop().cancel()
