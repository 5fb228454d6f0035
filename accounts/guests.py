"""Who is playing: the logged-in account, or else a guest kept in the session.

A guest stays out of `request.user`, because allauth turns logged-in users away from sign-up.
"""

import secrets
from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import Player
from core import limits
from core.refusals import Forbidden

GUEST_SESSION_KEY = "guest_id"
# See templates/site/player_field.html.
PLAYER_FIELD = "had_player"
_CACHED_GUEST = "_cached_guest"


def current_player(request: HttpRequest) -> Player | None:
    """The visitor's account or guest, if they have either."""
    if isinstance(request.user, Player):
        return request.user
    if not hasattr(request, _CACHED_GUEST):
        setattr(request, _CACHED_GUEST, guest_in_session(request.session))
    guest: Player | None = getattr(request, _CACHED_GUEST)
    return guest


def player_or_403(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    raise PermissionDenied(_("Log in to do this."))


def ensure_player(request: HttpRequest) -> Player:
    """The current player, who becomes a guest if need be. Raises `LimitExceeded`.

    A form that was rendered for a player is refused instead, or a stranger would carry on for them.
    """
    if player := current_player(request):
        return player
    if PLAYER_FIELD in request.POST:
        raise Forbidden(
            "logged_out",
            _("You have been logged out. Log in again, or reload the page to go on as a guest."),
        )
    limits.spend("guest", limits.address_of(request))
    guest = create_guest()
    request.session[GUEST_SESSION_KEY] = guest.pk
    setattr(request, _CACHED_GUEST, guest)
    return guest


def player_in_session(session_key: str | None) -> Player | None:
    """`current_player` outside a request. It loads the session anew, and so notices a log-out."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    account = auth.get_user(request)
    return account if isinstance(account, Player) else guest_in_session(request.session)


def guest_in_session(session: SessionBase) -> Player | None:
    if GUEST_SESSION_KEY not in session:
        return None
    guests = Player.objects.filter(kind=Player.Kind.GUEST, is_active=True)
    return guests.filter(pk=session[GUEST_SESSION_KEY]).first()


@transaction.atomic
def create_guest() -> Player:
    # A guest's number is the row's id, which is known only after the insert.
    guest = Player.objects.create(
        kind=Player.Kind.GUEST,
        username=secrets.token_hex(16),
        password=make_password(None),
        language=get_language() or settings.LANGUAGE_CODE,
    )
    guest.username = names.reserved_name(Player.Kind.GUEST, guest.pk)
    guest.save(update_fields=["username", "name_key"])
    return guest
