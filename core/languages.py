"""A reader's language, for code that runs before Django has made a request."""

from django.http import HttpRequest
from django.utils import translation


def language_from(cookies: dict[str, str], accept_language: str) -> str:
    request = HttpRequest()
    request.COOKIES = cookies
    request.META["HTTP_ACCEPT_LANGUAGE"] = accept_language
    return translation.get_language_from_request(request)
