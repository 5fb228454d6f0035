"""Released names, most of which now live in `core`."""

from core.lanes import Lane, chores, plays, visits
from core.tasks import EXPECTED, repeat, spawn
from games.workers import lane as engine_lane

__all__ = ["EXPECTED", "Lane", "chores", "engine_lane", "plays", "repeat", "spawn", "visits"]
