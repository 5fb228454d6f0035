"""What every request needs to know about its visitor."""

import contextlib
import zoneinfo
from collections.abc import Callable
from functools import cache

from django.contrib.auth.middleware import get_user
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts import online
from accounts.guests import current_player
from accounts.models import Player
from core.addresses import PREFIX
from core.languages import language_of_asking_page
from core.limits import LimitExceeded

TIME_ZONE_COOKIE = "timezone"

_known_zones = cache(zoneinfo.available_timezones)


class VisitorMiddleware:
    """Uses the visitor's time zone, notes their language and presence, and answers with 429."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Every request reads the user, and a lazy object would slow each use of it.
        request.user = get_user(request)
        _remember_language(request)
        zone = request.COOKIES.get(TIME_ZONE_COOKIE)
        with timezone.override(zone) if zone in _known_zones() else contextlib.nullcontext():
            response = self.get_response(request)
        if response.status_code == 200 and "text/html" in response.get("Content-Type", ""):
            _count_as_online(request)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, LimitExceeded):
            return None
        response = render(request, "429.html", {"reason": exception.message}, status=429)
        response["Retry-After"] = exception.retry_after
        return response


def _remember_language(request: HttpRequest) -> None:
    """For mail that is sent outside any request. A Russian address may be anybody's link."""
    if request.path.startswith(f"{PREFIX}/") or language_of_asking_page(request):
        return
    player = request.user
    if isinstance(player, Player) and player.language != request.LANGUAGE_CODE:
        player.language = request.LANGUAGE_CODE
        player.save(update_fields=["language"])


def _count_as_online(request: HttpRequest) -> None:
    """Whoever loads a page is online, since not every browser opens a socket."""
    if player := current_player(request):
        # Only a script sets this cookie.
        online.renewer.note_page_load(player.id, runs_scripts=TIME_ZONE_COOKIE in request.COOKIES)
