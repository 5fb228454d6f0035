"""The choice of a light or a dark theme."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.context_processors import THEME_COOKIE, THEMES
from accounts.views.redirects import redirect_back


@require_POST
def set_theme(request: HttpRequest) -> HttpResponse:
    """Any value but a theme's name goes back to following the system."""
    response = redirect_back(request, "/")
    if (theme := request.POST.get("theme", "")) in THEMES:
        response.set_cookie(THEME_COOKIE, theme, max_age=timedelta(days=365), samesite="Lax")
    else:
        response.delete_cookie(THEME_COOKIE)
    return response
