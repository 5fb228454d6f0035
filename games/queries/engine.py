"""This process's engine workers."""

from django.conf import settings

from games.engine.pool import Pool

pool = Pool(settings.ENGINE_WORKERS)


def engine_is_missing() -> bool:
    """Whether it failed to load. Asking also has the pool try again, now and then."""
    if pool.fault is None:
        return False
    pool.wake()
    return True
