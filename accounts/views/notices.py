"""The list of notices, and the choices of how else to get them."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.core.signing import BadSignature
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import unsubscribing
from accounts.forms import PushSubscriptionForm
from accounts.guests import current_player, player_or_403
from accounts.models import Player
from accounts.notices import by_push, push_services, services
from accounts.views.redirects import redirect_back
from core import limits

PAGE_SIZE = 30
# In the session. It outlasts a subscription that its service has ended.
WANTS_PUSH = "wants_push"


@require_safe
def notices(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {}
    if player := current_player(request):
        page = Paginator(services.rows_of(player), PAGE_SIZE).get_page(request.GET.get("page"))
        shown = services.read(player, page)
        context = {
            "page": page,
            "notices": shown,
            "news_count": sum(each.kind.is_news for each in shown),
            "push_key": push_services.public_key(),
            "is_subscribed": _is_subscribed(request, player),
        }
    return render(request, "accounts/notices/page.html", context)


@require_POST
def dismiss(request: HttpRequest, notice_id: int | None = None) -> HttpResponse:
    services.dismiss(player_or_403(request), notice_id)
    return redirect_back(request, "notices")


@require_POST
def start_push(request: HttpRequest) -> HttpResponse:
    player = player_or_403(request)
    limits.spend("push_subscription", player.id)
    form = PushSubscriptionForm(request.POST)
    if not form.is_valid():
        return render(request, "accounts/notices/push_refused.html", {"form": form}, status=400)
    by_push.subscribe(player, request.session.session_key or "", **form.cleaned_data)
    request.session[WANTS_PUSH] = True
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({})
    messages.success(request, _("This device will now show your notices."))
    return redirect("notices")


@require_safe
@never_cache
def push_state(request: HttpRequest) -> HttpResponse:
    """What the service worker needs to replace a subscription that its browser has dropped."""
    player = player_or_403(request)
    state = {
        "wanted": WANTS_PUSH in request.session or _is_subscribed(request, player),
        "key": push_services.public_key(),
        "csrf_token": get_token(request),
    }
    return JsonResponse(state)


@require_POST
def stop_push(request: HttpRequest) -> HttpResponse:
    by_push.unsubscribe(player_or_403(request), request.session.session_key or "")
    request.session.pop(WANTS_PUSH, None)
    messages.success(request, _("This device will no longer show your notices."))
    return redirect("notices")


# A mail provider posts with no cookie, and the signed token is the proof.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest) -> HttpResponse:
    """A GET only asks, since scanners open every link in a mail."""
    template = "accounts/notices/unsubscribe.html"
    try:
        player_id, choice = unsubscribing.read(request.GET.get("token", ""))
    except BadSignature:
        return render(request, template, status=403)
    if request.method == "POST":
        unsubscribing.unsubscribe(player_id, choice)
        return render(request, template, {"is_done": True})
    return render(request, template, {"question": unsubscribing.CHOICES[choice]})


def _is_subscribed(request: HttpRequest, player: Player) -> bool:
    return player.push_subscriptions.filter(session_key=request.session.session_key).exists()
