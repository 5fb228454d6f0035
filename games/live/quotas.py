"""Released names, which now live in `core.quotas`."""

from core.quotas import MOST_PER_ADDRESS, MOST_PER_PLAYER, WINDOW, Census, census

__all__ = ["MOST_PER_ADDRESS", "MOST_PER_PLAYER", "WINDOW", "Census", "census"]
