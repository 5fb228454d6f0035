"""Several server processes on one port, and the parent that keeps them running."""

import logging
import os
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Callable

from django.utils.autoreload import get_child_arguments

logger = logging.getLogger(__name__)

# Also the pause between starts of a worker that dies at once.
CHECK_SECONDS = 0.5
STOP_TIMEOUT_SECONDS = 10


def supervise(count: int, listener: socket.socket) -> None:
    """Keeps `count` workers running until SIGINT or SIGTERM."""
    signals: list[int] = []
    on_stop_signal(lambda: signals.append(1))
    workers = [_start_worker(listener) for _ in range(count)]
    while not signals:
        for index, worker in enumerate(workers):
            if worker.poll() is not None:
                logger.error(
                    "Worker %d ended with status %d. Starting another.",
                    worker.pid,
                    worker.returncode,
                )
                workers[index] = _start_worker(listener)
        time.sleep(CHECK_SECONDS)
    listener.close()
    for worker in workers:
        worker.terminate()
    for worker in workers:
        try:
            worker.wait(STOP_TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            logger.error("Worker %d did not stop in time and was killed.", worker.pid)
            worker.kill()


def on_stop_signal(stop: Callable[[], None]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop())


def on_parent_death(stop: Callable[[], None]) -> None:
    """A worker's input is a pipe from the parent, which closes however the parent ends."""

    def watch() -> None:
        os.read(0, 1)
        stop()
        time.sleep(STOP_TIMEOUT_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()


def _start_worker(listener: socket.socket) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [*get_child_arguments(), "--worker-on", str(listener.fileno())],
        stdin=subprocess.PIPE,
        pass_fds=[listener.fileno()],
    )
