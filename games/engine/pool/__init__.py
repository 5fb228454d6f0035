"""Runs searches in a few low-priority processes, the most urgent first."""

from games.engine.pool.scheduling import Pool, PoolFull, Priority

__all__ = ["Pool", "PoolFull", "Priority"]
