"""Where this process's searches run."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from importlib.util import find_spec
from typing import TypeVar

from django.conf import settings

from core.lanes import Lane
from core.pool import Pool, Priority
from games.engine.searching import EngineUnavailable, warm_up
from games.rules import RuleSet

T = TypeVar("T")

# Intel Macs and Alpine install without it.
_HAS_NUMBA = find_spec("numba") is not None

pool = Pool("engine", settings.ENGINE_WORKERS, load=warm_up, unavailable=EngineUnavailable)
# For the database work around searches.
lane = Lane("engine")
# Classic is solved once, in plain Python, so it need not wait for the compiled engine.
_classic = ThreadPoolExecutor(1, thread_name_prefix="classic")


def submit(rules: RuleSet, priority: Priority, call: Callable[[], T]) -> Future[T]:
    return _classic.submit(call) if rules.is_classic else pool.submit(priority, call)


def engine_is_missing(rules: str | None = None) -> bool:
    """Whether it is not installed or failed to load, and these rules need it."""
    return (not _HAS_NUMBA or pool.fault is not None) and rules != "classic"
