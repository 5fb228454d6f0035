"""A reader's language, where Django's own choice is not at hand or does not fit."""

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

PAGE_LANGUAGE_HEADER = "X-Page-Language"


def language_of_asking_page(request: HttpRequest) -> str | None:
    """A page that asks for a part names its language, which need not be the reader's choice."""
    return known_language(request.headers.get(PAGE_LANGUAGE_HEADER))


def known_language(code: str | None) -> str | None:
    return code if code in dict(settings.LANGUAGES) else None


def language_from(cookies: dict[str, str], accept_language: str) -> str:
    request = HttpRequest()
    request.COOKIES = cookies
    request.META["HTTP_ACCEPT_LANGUAGE"] = accept_language
    return translation.get_language_from_request(request)
