"""Sessions that last as long as they are used, and whose log-in breaks no other tab."""

import re
from contextlib import suppress

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.exceptions import SessionInterrupted
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import _does_token_match  # type: ignore[attr-defined]
from django.utils import timezone

from accounts.context_processors import THEME_COOKIE
from accounts.guests import current_player
from accounts.notices import by_push

# In seconds. SESSION_SAVE_EVERY_REQUEST would make every page wait for a write.
RENEW_AFTER = 24 * 3600
_RENEWED_AT = "renewed_at"

# In seconds. A log-in changes the CSRF secret, but the pages that a guest has open hold the old.
GUEST_TOKEN_LASTS = 24 * 3600
_GUEST_CSRF = "guest_csrf"
# Whoever knew the old secret must not get at the account itself.
_NEEDS_NEW_TOKEN = ("/accounts/", "/settings/", "/admin/")


def renew(session: SessionBase) -> None:
    """Saving a session starts its lifetime again, and its cookie's."""
    session[_RENEWED_AT] = _now()


def on_logged_in(request: HttpRequest, **_signal: object) -> None:
    renew(request.session)


def keep_guest_token(request: HttpRequest) -> None:
    """Call it as a guest logs in, before their CSRF secret is replaced."""
    if secret := request.META.get("CSRF_COOKIE"):
        request.session[_GUEST_CSRF] = [secret, _now() + GUEST_TOKEN_LASTS]


class SessionMiddleware(middleware.SessionMiddleware):
    def process_view(self, request: HttpRequest, *_view: object) -> None:
        """Have `CsrfViewMiddleware` check a guest's form against the guest's secret."""
        if request.method != "POST" or request.path.startswith(_NEEDS_NEW_TOKEN):
            return
        secret, until = request.session.get(_GUEST_CSRF, ("", 0))
        if until > _now() and _has_token_of(request, secret):
            request.COOKIES[settings.CSRF_COOKIE_NAME] = secret

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session, old_key = request.session, request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if session.modified:
            if not session.is_empty():
                renew(session)
            super().process_response(request, response)
            # A log-in and a change of password give the session a new key.
            new_key = session.session_key
            if old_key and new_key and new_key != old_key and (player := current_player(request)):
                by_push.follow_session(player, old_key, new_key)
        elif request.method == "GET" and _is_due(session):
            renew(session)
            # The database is full, or another tab has just logged in. The page is still good.
            with suppress(SessionInterrupted):
                super().process_response(request, response)
            _renew_choices(request, response)
        else:
            super().process_response(request, response)
            # Django deletes a cookie that names no session. If another tab has logged in since
            # this request was sent, that would delete the new one.
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


def _now() -> int:
    return int(timezone.now().timestamp())


def _has_token_of(request: HttpRequest, secret: str) -> bool:
    token = request.POST.get("csrfmiddlewaretoken") or request.headers.get("X-CSRFToken", "")
    return bool(re.fullmatch("[a-zA-Z0-9]{64}", token) and _does_token_match(token, secret))


def _is_due(session: SessionBase) -> bool:
    if not (session.accessed and session.keys()):
        return False
    return bool(_now() - session.get(_RENEWED_AT, 0) > RENEW_AFTER)


def _renew_choices(request: HttpRequest, response: HttpResponse) -> None:
    """Or a player who keeps coming would lose their language and theme after a year."""
    for name in (settings.LANGUAGE_COOKIE_NAME, THEME_COOKIE):
        if (value := request.COOKIES.get(name, "")).isalpha():
            response.set_cookie(name, value, max_age=settings.SESSION_COOKIE_AGE, samesite="Lax")
