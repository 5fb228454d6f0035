"""What every template knows about the visitor."""

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.guests import current_player
from accounts.notices.services import Bell, bell_of

THEME_COOKIE = "theme"
THEMES = ("light", "dark")


def visitor(request: HttpRequest) -> dict[str, object]:
    """`me` is the account or guest, or None; `theme` is empty unless chosen."""
    theme = request.COOKIES.get(THEME_COOKIE)
    return {
        # A bad request can be refused before its user is read.
        "me": current_player(request) if hasattr(request, "user") else None,
        "bell": SimpleLazyObject(lambda: _bell(request)),
        "theme": theme if theme in THEMES else "",
        "this_page": lambda: _this_page(request),
        "after_login": lambda: _after_login(request),
    }


def _bell(request: HttpRequest) -> Bell:
    """Opening a page marks the notices about that page as read."""
    player = current_player(request)
    return bell_of(player, request.path, opening=True) if player else Bell()


def _this_page(request: HttpRequest) -> str:
    # An address that was posted to may not answer a GET; the page that held the form does.
    if request.method == "POST":
        return request.headers.get("Referer", "/")
    return request.get_full_path()


def _after_login(request: HttpRequest) -> str:
    # Between log-in, sign-up and password reset, `next` is passed on.
    if request.path.startswith("/accounts/"):
        return request.POST.get("next") or request.GET.get("next") or "/"
    return _this_page(request)
