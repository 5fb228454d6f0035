"""Downloading one's data, and deleting one's account."""

from http import HTTPStatus

from allauth.account.forms import ReauthenticateForm
from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Player
from accounts.personal_data import closed_accounts, deletion, export
from accounts.views.files import streamed
from core.network import site_of


@require_safe
@never_cache
def download_data(request: HttpRequest) -> HttpResponseBase:
    if not (me := _account(request)):
        return redirect_to_login(request.path)
    pieces = export.write(me, site_of(request))
    return streamed(request, pieces, f"kletka-{me.username}.json", "application/json")


@require_http_methods(["GET", "HEAD", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    if not (me := _account(request)):
        return redirect_to_login(request.path)
    # allauth's form, because it counts wrong guesses together with those at log-in.
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=me)
    if form.is_valid():
        deletion.delete_account(me)
        auth.logout(request)
        messages.success(request, _("Your account is deleted. Thank you for playing."))
        return redirect("home")
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    context = {"form": form, "name": me.username}
    return render(request, "accounts/delete_account.html", context, status=status)


def _account(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else closed_accounts.admitted(request)
