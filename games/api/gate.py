"""What every request passes on its way to a route: its token is read, and it is counted."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja.security import HttpBearer

from accounts import limits
from accounts.models import Player
from games.api.errors import error_response, explain
from games.services import programs
from games.services.refusals import REFUSABLE

View = Callable[..., HttpResponse]


class ApiRequest(HttpRequest):
    # Whose token came with the request. Cookies never count here.
    holder: Player | None
    # The same player, on a route that needs one.
    auth: Player


class Token(HttpBearer):
    """Any account's token."""

    def __call__(self, request: ApiRequest) -> Player:  # type: ignore[override]
        return self.authenticate(request, "")

    def authenticate(self, request: ApiRequest, token: str) -> Player:  # type: ignore[override]
        if request.holder is None:
            raise programs.BadToken
        return request.holder


class BotToken(Token):
    """The token of an account that has been declared a bot."""

    def __call__(self, request: ApiRequest) -> Player:  # type: ignore[override]
        return programs.as_bot(super().__call__(request))


def gated(view: View) -> View:
    @wraps(view)
    def gate(request: ApiRequest, **kwargs: Any) -> HttpResponse:
        try:
            _admit(request)
            response = view(request, **kwargs)
        except REFUSABLE as error:
            response = explain(request, error)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            response = _wrong_method(response["Allow"])
        # Safe, since no answer depends on a cookie.
        response["Access-Control-Allow-Origin"] = "*"
        return response

    return gate


def _admit(request: ApiRequest) -> None:
    request.holder = None
    try:
        if authorization := request.headers.get("Authorization", ""):
            request.holder = programs.token_holder(authorization)
    except programs.BadToken:
        pass  # The open routes stay open. The others refuse it.
    limits.spend("api", request.holder.id if request.holder else limits.address_of(request))


def _wrong_method(allowed: str) -> HttpResponse:
    message = _("This route takes only %(methods)s.") % {"methods": allowed}
    response = error_response(HTTPStatus.METHOD_NOT_ALLOWED, "wrong_method", message)
    response["Allow"] = allowed
    return response
