from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import current_player, ensure_player
from core.fragments import render_redirect
from games.display.seek import page_after
from games.models import Terms
from games.queries.lobby import live_game_of
from games.rules.clock import SECOND, milliseconds
from games.services import seeks
from games.views.refusals import acting_player, explains_refusals, is_partial

COMPUTER_OFFERED_AFTER = 20 * SECOND


@require_POST
@explains_refusals
def begin(request: HttpRequest) -> HttpResponse:
    rules, _, clock = request.POST.get("pool", "").partition(" ")
    terms = Terms(rules, clock, rated="rated" in request.POST)
    me = ensure_player(request)
    # The first of two clicks may have found a game already.
    if running := live_game_of(me.id):
        return redirect(running)
    seeks.seek(terms, by=me, accepts_bots="bots" in request.POST)
    return redirect("seek")


@require_safe
@never_cache
def wait(request: HttpRequest) -> HttpResponse:
    me = current_player(request)
    wish = seeks.keep(me.id) if me else None
    if url := page_after(wish, me.id) if me else reverse("home"):
        return HttpResponse(render_redirect(url)) if is_partial(request) else redirect(url)
    if wish is None or is_partial(request):
        return HttpResponse()
    offer_in = max(0, COMPUTER_OFFERED_AFTER - milliseconds(wish.created_at, timezone.now()))
    return render(request, "games/seek.html", {"seek": wish, "offer_in": offer_in})


@require_POST
@explains_refusals
def cancel(request: HttpRequest) -> HttpResponse:
    seeks.cancel(acting_player(request).id)
    return redirect("home")
