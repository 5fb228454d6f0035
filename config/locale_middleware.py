"""Chooses a request's language, and serves the Russian addresses of `core.addresses`."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware import locale
from django.urls import is_valid_path
from django.utils import translation
from django.utils.cache import patch_vary_headers

from core.addresses import PREFIX, RUSSIAN, in_russian
from core.languages import PAGE_LANGUAGE_HEADER, language_of_asking_page


class LocaleMiddleware(locale.LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:  # type: ignore[override]
        is_russian = _is_russian(request)
        language = RUSSIAN if is_russian else language_of_asking_page(request)
        if language:
            translation.activate(language)
            request.LANGUAGE_CODE = language
        else:
            super().process_request(request)
        if not is_russian:
            return None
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
        if _is_russian(request) and response.get("Content-Type", "").startswith("text/html"):
            _prefix_redirect(response)
            _remember_russian(request, response)
        if PAGE_LANGUAGE_HEADER in request.headers:
            patch_vary_headers(response, [PAGE_LANGUAGE_HEADER])
        return super().process_response(request, response)


def _is_russian(request: HttpRequest) -> bool:
    return request.path == PREFIX or request.path.startswith(f"{PREFIX}/")


def _redirect_to_page(request: HttpRequest, path: str) -> HttpResponse | None:
    """Any other page has one address, so that no code which matches paths meets a prefix."""
    if not (found := next(filter(is_valid_path, (path, f"{path}/")), None)):
        return None
    query = request.META.get("QUERY_STRING")
    return HttpResponseRedirect(in_russian(found) + (f"?{query}" if query else ""))


def _prefix_redirect(response: HttpResponseBase) -> None:
    """A messenger that follows `/ru/puzzles/daily/` keeps no cookie."""
    if "Location" in response:
        response["Location"] = in_russian(response["Location"])


def _remember_russian(request: HttpRequest, response: HttpResponseBase) -> None:
    """Links have no prefix and follow the cookie. A language that the reader chose stays."""
    name = settings.LANGUAGE_COOKIE_NAME
    if name not in request.COOKIES and translation.get_language_from_request(request) != RUSSIAN:
        response.set_cookie(name, RUSSIAN, max_age=settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
