"""Released names, which now live in `core.cache`."""

from core.cache import ForgivingRedisCache

__all__ = ["ForgivingRedisCache"]
