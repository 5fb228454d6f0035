"""The queue of jobs, and a thread to feed each worker."""

import logging
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple, TypeVar

from core.pool.worker import Worker, WorkerDied, timed

logger = logging.getLogger(__name__)

T = TypeVar("T")

WAITING_PER_WORKER = 16
ATTEMPTS = 3
# In seconds. The first load ever may compile, perhaps on a busy machine.
LONGEST_LOAD = 600
LONGEST_JOB = 30
RELOAD_AFTER = 30
IDLE_LIFE = 600


class Priority(IntEnum):
    # A clock is running.
    URGENT = 0
    # A request is waiting for the answer.
    AWAITED = 1
    BACKGROUND = 2
    # Nobody has asked for it. It has no share, and starts only when no other job waits.
    IDLE = 3


# While jobs of several priorities wait, the workers' time is divided in these proportions.
SHARES = {Priority.URGENT: 4, Priority.AWAITED: 4, Priority.BACKGROUND: 1}


class PoolFull(RuntimeError):
    """Too many jobs of this priority are waiting already."""


class Job(NamedTuple):
    priority: Priority
    call: Callable[[], Any]
    future: Future[Any]


class Pool:
    """No process runs until a job needs one. A job is never interrupted, so keep each short."""

    def __init__(
        self,
        name: str,
        size: int,
        *,
        load: Callable[[], object],
        unavailable: type[Exception],
        idle_life: float = IDLE_LIFE,
    ) -> None:
        """A new worker first calls `load`. If that raises `unavailable`, so do the jobs."""
        self.name = name
        self.size = size
        self._load = load
        self._unavailable = unavailable
        # How many jobs of each priority may be queued.
        self.places = WAITING_PER_WORKER * size
        # Why a worker did not load, until it does.
        self.fault: str | None = None
        self._reload_at = 0.0
        self._idle_life = idle_life
        self._changed = threading.Condition()
        self._queue: list[Job] = []
        # Start-time fair queueing: the seconds that each priority has had, divided by its share.
        self._served = dict.fromkeys(Priority, 0.0)
        # That figure when the latest job began. A priority saves up no time while it has no jobs.
        self._virtual_time = 0.0
        self._loading: set[Worker] = set()
        self._threads = self._idle_threads = 0
        # The jobs other than `IDLE` ones: how many are unfinished, and when the latest ended.
        self._unfinished = 0
        self._finished_at = -math.inf

    @property
    def is_loading(self) -> bool:
        return bool(self._loading)

    @property
    def queued(self) -> int:
        with self._changed:
            return sum(not job.future.cancelled() for job in self._queue)

    def was_busy_within(self, seconds: float) -> bool:
        """Whether a job has waited or run in that time, other than an `IDLE` one."""
        with self._changed:
            return self._unfinished > 0 or time.monotonic() - self._finished_at < seconds

    def submit(self, priority: Priority, call: Callable[[], T]) -> Future[T]:
        """`call` must pickle. Cancelling the future frees its place in the queue."""
        future: Future[T] = Future()
        with self._changed:
            queued = [job for job in self._queue if job.priority is priority]
            if sum(not job.future.cancelled() for job in queued) >= self.places:
                raise PoolFull
            self._queue.append(Job(priority, call, future))
            if priority is not Priority.IDLE:
                self._unfinished += 1
                future.add_done_callback(self._note_finished)
            if len(self._queue) > self._idle_threads and self._threads < self.size:
                self._threads += 1
                threading.Thread(target=self._feed_worker, name=self.name, daemon=True).start()
            self._changed.notify()
        return future

    def wake(self) -> None:
        """Load a worker ahead of the first job, or try again after a fault."""
        if self.fault or not self._threads:
            with suppress(PoolFull):
                self.submit(Priority.BACKGROUND, self._load)

    def _note_finished(self, _future: Future[Any]) -> None:
        with self._changed:
            self._unfinished -= 1
            self._finished_at = time.monotonic()

    def _feed_worker(self) -> None:
        worker = None
        while job := self._next_job():
            if job.future.set_running_or_notify_cancel():
                worker = self._run_job(job, worker)
        if worker:
            worker.stop()

    def _next_job(self) -> Job | None:
        with self._changed:
            self._idle_threads += 1
            self._changed.wait_for(lambda: self._queue, self._idle_life)
            self._idle_threads -= 1
            if self._queue:
                job = min(self._queue, key=self._rank)
                _, self._virtual_time, _ = self._rank(job)
                self._served[job.priority] = self._virtual_time
                self._queue.remove(job)
                return job
            self._threads -= 1
            return None

    def _rank(self, job: Job) -> tuple[bool, float, Priority]:
        start = max(self._served[job.priority], self._virtual_time)
        return job.priority is Priority.IDLE, start, job.priority

    def _run_job(self, job: Job, worker: Worker | None) -> Worker | None:
        """Settle the job's future, and return the worker that is left for the next job."""
        for attempt in range(1, ATTEMPTS + 1):
            try:
                worker = worker or self._start_worker()
                answer, seconds = timed(partial(worker.run, job.call, LONGEST_JOB))
            except WorkerDied as death:
                logger.warning("The %s's %s", self.name, death)
                worker = None
                if attempt < ATTEMPTS:
                    continue
                job.future.set_exception(self._give_up(death))
            except Exception as error:
                job.future.set_exception(error)
            else:
                self.fault = None
                with self._changed:
                    self._served[job.priority] += seconds / SHARES.get(job.priority, math.inf)
                job.future.set_result(answer)
            break
        return worker

    def _start_worker(self) -> Worker:
        if time.monotonic() < self._reload_at:
            raise self._unavailable(self.fault)
        try:
            worker = Worker()
        except OSError as error:
            raise self._give_up(error) from error
        self._loading.add(worker)
        try:
            worker.run(self._load, LONGEST_LOAD)
        except self._unavailable as error:
            worker.stop()
            raise self._give_up(error) from error
        finally:
            self._loading.remove(worker)
        return worker

    def _give_up(self, cause: Exception) -> Exception:
        if self.fault is None:
            logger.error("The %s cannot run: %s", self.name, cause)
        self.fault, self._reload_at = str(cause), time.monotonic() + RELOAD_AFTER
        return self._unavailable(self.fault)
