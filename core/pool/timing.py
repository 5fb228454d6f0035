import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def timed(call: Callable[[], T]) -> tuple[T, float]:
    """The answer and its seconds. Run in a worker, it leaves out the queue and the loading."""
    started = time.monotonic()
    return call(), time.monotonic() - started
