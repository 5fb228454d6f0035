"""Runs searches in a few low-priority processes, the most urgent first."""

from games.engine.pool.scheduling import Pool, PoolFull, Priority
from games.engine.pool.timing import timed

__all__ = ["Pool", "PoolFull", "Priority", "timed"]
