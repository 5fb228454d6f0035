"""The settings page, the theme, API tokens, and declaring a bot."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import tokens
from accounts.auth import addresses
from accounts.context_processors import THEME_COOKIE, THEMES
from accounts.forms import BotForm, PreferencesForm, TokenForm
from accounts.guests import current_player, ensure_player
from accounts.models import Player
from accounts.staff import account_status
from accounts.views.redirects import redirect_back
from core.addresses import RUSSIAN, without_prefix
from core.refusals import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    """Open to guests too: a phone needs the second tap before its owner has an account."""
    if request.method == "POST":
        try:
            form = PreferencesForm(request.POST, instance=ensure_player(request))
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect("settings")
        if form.is_valid():
            # Only these columns, or a stale row could reopen an account that was just closed.
            form.save(commit=False).save(update_fields=form.fields)
            messages.success(request, _("Your settings are saved."))
        return redirect("settings")
    player = current_player(request)
    context: dict[str, object] = {"form": PreferencesForm(instance=player)}
    if player:
        context["blocks"] = player.blocks_made.select_related("blocked").order_by("-pk")
        context["tokens"] = player.api_tokens.order_by("-pk")
        context["email"] = addresses.given(player)
        context["email_confirmed"] = bool(addresses.confirmed(player))
    return render(request, "accounts/settings.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def declare_bot(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    if player.kind == Player.Kind.BOT:
        return redirect("settings")
    form = BotForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            account_status.declare_bot(player)
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            messages.success(request, _("This account is now a bot."))
            return redirect("settings")
    status = 400 if form.errors else 200
    return render(request, "accounts/declare_bot.html", {"form": form}, status=status)


def set_language(request: HttpRequest) -> HttpResponse:
    """Django's view, except that another language leaves a Russian address."""
    response = i18n.set_language(request)
    if "Location" in response and request.POST.get("language", RUSSIAN) != RUSSIAN:
        url = urlsplit(response["Location"])
        response["Location"] = url._replace(path=without_prefix(url.path)).geturl()
    return response


@require_POST
def set_theme(request: HttpRequest) -> HttpResponse:
    """Any value but a theme's name goes back to following the system."""
    response = redirect_back(request, "/")
    if (theme := request.POST.get("theme", "")) in THEMES:
        response.set_cookie(THEME_COOKIE, theme, max_age=timedelta(days=365), samesite="Lax")
    else:
        response.delete_cookie(THEME_COOKIE)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def new_token(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    data = request.POST if request.method == "POST" else None
    form = TokenForm(data, initial={"seed": tokens.new_seed})
    if form.is_valid():
        try:
            secret = tokens.issue_once(player, **form.cleaned_data)
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            # No redirect: the secret would have to wait in the session, which is stored.
            return render(request, "accounts/token_issued.html", {"secret": secret})
    status = 400 if form.errors else 200
    return render(request, "accounts/new_token.html", {"form": form}, status=status)


@require_POST
@login_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    get_object_or_404(ensure_player(request).api_tokens, pk=token_id).delete()
    messages.success(request, _("The token is revoked."))
    return redirect("settings")
