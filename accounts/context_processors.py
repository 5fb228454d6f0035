"""What every template knows about the visitor."""

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.guests import current_player

THEME_COOKIE = "theme"
THEMES = ("light", "dark")


def visitor(request: HttpRequest) -> dict[str, object]:
    """`me` is the account or guest, and false for neither; `theme` is empty unless chosen."""
    theme = request.COOKIES.get(THEME_COOKIE)
    return {
        "me": SimpleLazyObject(lambda: current_player(request)),
        "theme": theme if theme in THEMES else "",
    }
