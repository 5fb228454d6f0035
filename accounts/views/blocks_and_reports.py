"""Blocking and reporting other players."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts import following
from accounts.forms import ReportForm
from accounts.guests import player_or_403
from accounts.models import Block, Player, Report
from accounts.views.redirects import redirect_back, safe_next_url
from core import limits


@require_POST
def block(request: HttpRequest, username: str) -> HttpResponse:
    player, other = _player_and_other(request, username)
    following.block(other, by=player)
    message = _("%(name)s can no longer challenge you or be paired with you.")
    messages.success(request, message % {"name": other.display_name})
    return redirect_back(request, "settings")


@require_POST
def unblock(request: HttpRequest, username: str) -> HttpResponse:
    player, other = _player_and_other(request, username)
    Block.objects.filter(blocker=player, blocked=other).delete()
    messages.success(request, _("%(name)s is no longer blocked.") % {"name": other.display_name})
    return redirect_back(request, "settings")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def report(request: HttpRequest, username: str) -> HttpResponse:
    player, other = _player_and_other(request, username)
    data = request.POST if request.method == "POST" else None
    form = ReportForm(data, instance=Report(reporter=player, reported=other))
    if form.is_valid():
        limits.spend("report", player.pk)
        form.save()
        messages.success(request, _("Thank you. The staff will look into it."))
        return redirect_back(request, "/")
    context = {"form": form, "reported": other, "next": safe_next_url(request, "/")}
    return render(request, "accounts/report.html", context, status=400 if form.errors else 200)


def _player_and_other(request: HttpRequest, username: str) -> tuple[Player, Player]:
    player = player_or_403(request)
    nobody = [Player.Kind.COMPUTER, Player.Kind.DELETED]
    other = get_object_or_404(Player.objects.named(username).exclude(kind__in=nobody))
    if other == player:
        raise PermissionDenied(_("You cannot block or report yourself."))
    return player, other
