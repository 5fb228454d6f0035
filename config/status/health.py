"""Checks that this process can reach the database, the channel layer and the cache."""

import asyncio
import uuid
from collections.abc import Awaitable

from asgiref.sync import sync_to_async
from django.core.cache import cache

from config.status import recording
from core import periodic
from core.refusals import OUTAGE_ERRORS
from core.sockets.channel_layer import layer_answers
from games.play.timing import outages

HEALTH_TIMEOUT_SECONDS = 5
# Free bytes with which a write is sure to fit.
ENOUGH_DISK = 10**7


async def probe() -> dict[str, bool]:
    return await _run_probes(
        database=_database_answers(), channel_layer=layer_answers(), cache=_cache_answers()
    )


async def probe_without_database() -> dict[str, bool]:
    """For a caller that has already waited for the database in vain."""
    return {"database": False} | await _run_probes(
        channel_layer=layer_answers(), cache=_cache_answers()
    )


async def _run_probes(**probes: Awaitable[bool]) -> dict[str, bool]:
    return dict(
        zip(probes, await asyncio.gather(*map(_with_timeout, probes.values())), strict=True)
    )


async def _with_timeout(answers: Awaitable[bool]) -> bool:
    try:
        return await asyncio.wait_for(answers, HEALTH_TIMEOUT_SECONDS)
    except (*OUTAGE_ERRORS, TimeoutError):
        return False


@sync_to_async
def _database_answers() -> bool:
    # A full disk still answers reads. A sleeping site writes only if its own may be full.
    is_asleep = periodic.sleep.until is not None
    outages.try_writing(dry_run=is_asleep and recording.disk().free > ENOUGH_DISK)
    return True


# In a thread of its own, or a stalled database would make the cache look down too.
@sync_to_async(thread_sensitive=False)
def _cache_answers() -> bool:
    # The cache hides Redis's errors, so only reading back shows that it took the value.
    key = f"health:{uuid.uuid4()}"
    cache.set(key, True, HEALTH_TIMEOUT_SECONDS)
    return bool(cache.get(key) and cache.delete(key))
