"""The answer to a request that admission refused. It needs no thread and no database."""

import asyncio
import random
from functools import partial
from http import HTTPStatus
from io import BytesIO
from urllib.parse import parse_qsl

from csp.constants import SELF
from csp.decorators import csp_replace
from csp.middleware import CSPMiddleware
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware.security import SecurityMiddleware
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.http import escape_leading_slashes
from django.utils.translation import gettext as _

from config.asgi_middleware.asgi_types import Receive, Scope, Send
from config.asgi_middleware.hosts import is_our_origin
from core.limits import LimitExceeded
from core.sockets.fragments import render_notice
from games.api.errors import error_response

API_PREFIX = "/api/"
# Spread out, so that refused clients do not all retry at once.
RETRY_SECONDS = (1, 3)
MAX_FORM_BYTES = 64 * 1024
MAX_FORM_FIELDS = 100
# Browsers follow twenty redirects, and these must outlast a limit's minute.
RESEND_AFTER = 4

Fields = list[tuple[str, str]]


async def ask_to_retry(
    scope: Scope, receive: Receive, send: Send, exceeded: LimitExceeded | None = None
) -> None:
    request = ASGIRequest(scope, BytesIO())
    fields = await _read_form(request, receive) if _is_our_form(request) else []
    if fields is None:
        await asyncio.sleep(RESEND_AFTER)
    with translation.override(translation.get_language_from_request(request, check_path=True)):
        # A page without JavaScript may watch its game in a frame, which must go on refreshing.
        may_be_framed = csp_replace({"frame-ancestors": [SELF]})
        view = may_be_framed(partial(_answer, fields=fields, exceeded=exceeded))
        response = SecurityMiddleware(CSPMiddleware(view))(request)
    assert isinstance(response, HttpResponse)
    add_never_cache_headers(response)
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})


def _answer(
    request: HttpRequest, fields: Fields | None, exceeded: LimitExceeded | None
) -> HttpResponseBase:
    address = escape_leading_slashes(request.get_full_path())
    if fields is None:
        # No page can hold a file, but a browser sends it again by itself on this redirect.
        return HttpResponseRedirect(address, preserve_request=True)

    seconds = exceeded.retry_after if exceeded else random.randint(*RETRY_SECONDS)
    reason = exceeded.message if exceeded else _("The site is busy. Try again in a moment.")
    status = HTTPStatus.TOO_MANY_REQUESTS
    if request.path.startswith(API_PREFIX):
        response = error_response(status, "too_many", reason)
        response["Access-Control-Allow-Origin"] = "*"
    elif "HX-Request" in request.headers:
        response = HttpResponse(render_notice(reason, "too_many"), status=status)
    else:
        context = {"address": address, "fields": fields, "seconds": seconds, "exceeded": exceeded}
        response = HttpResponse(render_to_string("site/errors/retry.html", context), status=status)
    response["Retry-After"] = seconds
    return response


def _is_our_form(request: HttpRequest) -> bool:
    """Another site's form is not sent again: it would then seem to come from ours."""
    if request.method != "POST" or request.path.startswith(API_PREFIX):
        return False
    origin, host = request.headers.get("Origin"), request.headers.get("Host", "")
    return "HX-Request" not in request.headers and (not origin or is_our_origin(origin, host=host))


async def _read_form(request: HttpRequest, receive: Receive) -> Fields | None:
    """What was typed, or None if a page cannot hold it."""
    body, has_more = b"", True
    while has_more:
        message = await receive()
        body = (body + message.get("body", b""))[: MAX_FORM_BYTES + 1]
        has_more = message.get("more_body", False)
    is_small = len(body) <= MAX_FORM_BYTES and body.count(b"&") < MAX_FORM_FIELDS
    if is_small and request.content_type != "multipart/form-data":
        return parse_qsl(body.decode(errors="replace"), keep_blank_values=True)
    return None
