"""Chooses a request's language, and serves the Russian addresses of `core.addresses`."""

import re
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware import locale
from django.urls import is_valid_path
from django.utils import translation

from core.addresses import PREFIX, RUSSIAN, in_russian

_LINK = re.compile(r'(?<= href=")/(?!static/)[\w/-]*(?=["#])')
_link_in_russian = lru_cache(maxsize=1000)(in_russian)


class LocaleMiddleware(locale.LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:  # type: ignore[override]
        if not _is_russian(request):
            super().process_request(request)
            return None
        translation.activate(RUSSIAN)
        request.LANGUAGE_CODE = RUSSIAN
        path = request.path_info.removeprefix(PREFIX)
        if in_russian(path or "/") == request.path_info:
            # Routes are matched against `path_info`. `path` keeps the prefix.
            request.path_info = path
        elif request.method in ("GET", "HEAD"):
            return _redirect_to_page(request, path)
        return None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_html = response.get("Content-Type", "").startswith("text/html")
        if _is_russian(request) and is_html and isinstance(response, HttpResponse):
            _prefix_links(response)
            _keep_russian(request, response)
        return super().process_response(request, response)


def _is_russian(request: HttpRequest) -> bool:
    return request.path == PREFIX or request.path.startswith(f"{PREFIX}/")


def _redirect_to_page(request: HttpRequest, path: str) -> HttpResponse | None:
    """Any other page has one address, so that no code which matches paths meets a prefix."""
    if not (found := next(filter(is_valid_path, (path, f"{path}/")), None)):
        return None
    query = request.META.get("QUERY_STRING")
    return HttpResponseRedirect(in_russian(found) + (f"?{query}" if query else ""))


def _prefix_links(response: HttpResponse) -> None:
    """A crawler keeps no cookie, and stays among the Russian pages only by their links."""
    response.content = _LINK.sub(lambda link: _link_in_russian(link[0]), response.text)
    response["Content-Length"] = len(response.content)
    if "Location" in response:
        path, mark, query = response["Location"].partition("?")
        response["Location"] = in_russian(path) + mark + query


def _keep_russian(request: HttpRequest, response: HttpResponse) -> None:
    """Games, forms and htmx's parts have no prefix, and follow the cookie."""
    # A part that an old tab asks for must not undo a later choice of language.
    if "HX-Request" in request.headers or translation.get_language_from_request(request) == RUSSIAN:
        return
    name = settings.LANGUAGE_COOKIE_NAME
    response.set_cookie(name, RUSSIAN, max_age=settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
    # Or a session's renewal would send the old choice again.
    request.COOKIES[name] = RUSSIAN
