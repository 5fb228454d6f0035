"""The privacy page and the operator's terms."""

from datetime import timedelta

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from accounts import idle_guests, mail, online
from accounts.context_processors import THEME_COOKIE
from accounts.middleware import TIME_ZONE_COOKIE
from accounts.notices import services
from config.backups import automatic
from core import limits, site_settings
from games.lobby import last_choice
from games.records import import_jobs
from puzzles.views.params import OFFERS_COOKIE, RULES_COOKIE

# The page promises these, so it takes them from the code that keeps the promise.
PERIODS = {
    "guest": idle_guests.KEPT_FOR,
    "notice": services.KEPT_FOR,
    "online": online.KEPT_FOR,
    "upload": import_jobs.KEPT_FOR,
    "filed_mail": mail.FILES_KEPT_FOR,
    "backup": automatic.KEPT_FOR,
    "session": timedelta(seconds=settings.SESSION_COOKIE_AGE),
    "limit": timedelta(seconds=max(limit.seconds for limit in limits.LIMITS.values())),
}
CHOICE_COOKIES = (
    settings.LANGUAGE_COOKIE_NAME,
    THEME_COOKIE,
    TIME_ZONE_COOKIE,
    last_choice.COOKIE,
    RULES_COOKIE,
    OFFERS_COOKIE,
)


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "site_settings": site_settings.refresh(),
        "kept": {name: _in_words(period) for name, period in PERIODS.items()},
        "backs_up": settings.AUTOMATIC_BACKUPS,
        "choice_cookies": CHOICE_COOKIES,
        "sends_mail": mail.has_server(),
        "files_mail": mail.writes_to_files(),
    }
    return render(request, "site/privacy.html", context)


@require_safe
def terms(request: HttpRequest) -> HttpResponse:
    if not (text := site_settings.refresh().terms):
        raise Http404
    return render(request, "site/terms.html", {"terms": text})


def _in_words(period: timedelta) -> str:
    if period.days:
        return ngettext("%(days)d day", "%(days)d days", period.days) % {"days": period.days}
    hours = period // timedelta(hours=1)
    return ngettext("%(count)d hour", "%(count)d hours", hours) % {"count": hours}
