"""Runs heavy work in a few low-priority processes, the most urgent first."""

from core.pool.scheduling import Pool, PoolFull, Priority
from core.pool.worker import timed
