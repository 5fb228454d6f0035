"""Making and revoking API tokens."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import tokens
from accounts.forms import TokenForm
from accounts.guests import ensure_player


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
