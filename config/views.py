"""Pages about the site itself: whether it is well, and what to say when it is not."""

import asyncio
import sys
import uuid
from collections.abc import Awaitable

from asgiref.sync import sync_to_async
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.outages import OUTAGE_ERRORS
from core.layers import layer_answers
from games.services import outages

HEALTH_TIMEOUT_SECONDS = 5


@require_safe
@never_cache
async def healthz(request: HttpRequest) -> JsonResponse:
    probes = {
        "database": _database_answers(),
        "channel_layer": layer_answers(),
        "cache": _cache_answers(),
    }
    states = await asyncio.gather(*map(_state, probes.values()))
    status = 503 if "down" in states else 200
    return JsonResponse(dict(zip(probes, states, strict=True)), status=status)


def server_error(request: HttpRequest) -> HttpResponse:
    """Tells an outage, which passes, from a fault of ours."""
    if not isinstance(sys.exception(), OUTAGE_ERRORS):
        return defaults.server_error(request)
    return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "5"})


async def _state(answers: Awaitable[bool]) -> str:
    try:
        return "ok" if await asyncio.wait_for(answers, HEALTH_TIMEOUT_SECONDS) else "down"
    except (*OUTAGE_ERRORS, TimeoutError):
        return "down"


@sync_to_async
def _database_answers() -> bool:
    # A full disk still answers reads.
    outages.try_writing()
    return True


# In a thread of its own, or a stalled database would make the cache look down too.
@sync_to_async(thread_sensitive=False)
def _cache_answers() -> bool:
    # The cache hides Redis's errors, so only reading back shows that it took the value.
    key = f"health:{uuid.uuid4()}"
    cache.set(key, True, HEALTH_TIMEOUT_SECONDS)
    return bool(cache.get(key) and cache.delete(key))
