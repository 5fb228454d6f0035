"""The analysis board's tabs but the review. A step answers at once, and the engine afterwards."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import current_player
from core import limits
from core.refusals import REFUSABLE, Refusal, as_refusal
from games.analysis.display.evaluation import EvaluationView
from games.analysis.forms import SetUpForm
from games.analysis.state import DEFAULT_RULES, Analysis, Tab
from games.analysis.views.page import render_page
from games.analysis.views.play_out import check_turn, play_out
from games.computer import engine_requests
from games.models import Status
from games.models.opening_count import EXPLORER_DEPTH
from games.play.views.refusals import explains_refusals, game_or_404, is_partial, reader_id
from games.records.preview.position import position_png
from games.records.views import PREVIEW_LIFETIME
from games.rules import Position


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def board(request: HttpRequest, tab: Tab = Tab.ANALYSIS) -> HttpResponse:
    analysis = Analysis.of(Position.start(DEFAULT_RULES))
    context: dict[str, Any] = {}
    status: int = HTTPStatus.OK
    try:
        analysis = Analysis.read(request.GET, reader_id(request))
        if tab is Tab.PLAY and "move" in request.GET:
            check_turn(analysis)
        analysis.change(request.GET)
    except Refusal as refusal:
        if is_partial(request):
            raise
        context["error"], status = refusal.message, refusal.status
    if request.method == "POST":
        return _set_up(request, analysis)
    if tab is Tab.PLAY:
        return play_out(request, analysis, context, status)
    # Only a browser without JavaScript asks to wait for the evaluation.
    if "evaluate" in request.GET and not context:
        context = _evaluate(request, analysis, tab, engine_requests.DEEP_SEARCH)
    return render_page(request, analysis, tab, context, status)


@require_safe
@never_cache
@explains_refusals
def evaluation(request: HttpRequest) -> HttpResponse:
    seconds = engine_requests.DEEP_SEARCH if "deep" in request.GET else engine_requests.QUICK_SEARCH
    tab = Tab.EXPLORER if request.GET.get("tab") == Tab.EXPLORER else Tab.ANALYSIS
    context = _evaluate(request, Analysis.read(request.GET, reader_id(request)), tab, seconds)
    status = context["refusal"].status if "refusal" in context else HTTPStatus.OK
    return render(request, "games/analysis/board.html#evaluated", context, status=status)


@require_safe
@cache_control(public=True, max_age=PREVIEW_LIFETIME)
def picture(request: HttpRequest) -> HttpResponse:
    """The position that the board shows for the same query, as it does to any visitor."""
    try:
        analysis = Analysis.read(request.GET)
    except Refusal:
        raise Http404 from None
    limits.spend("export", limits.address_of(request))
    png = position_png(analysis.position, analysis.moves_played)
    return HttpResponse(png, content_type="image/png")


@require_safe
def opening_of_game(request: HttpRequest, game_id: str) -> HttpResponse:
    """Redirects to the explorer at a game's `ply`, or at the deepest one that it follows."""
    game = game_or_404(request, game_id)
    if game.status != Status.FINISHED:
        raise Http404
    plies = {str(ply): ply for ply in range(EXPLORER_DEPTH)}
    moves = game.moves[: plies.get(request.GET.get("ply", ""), EXPLORER_DEPTH)]
    return redirect(reverse("explorer", query={"rules": game.rules, "moves": " ".join(moves)}))


def _set_up(request: HttpRequest, analysis: Analysis) -> HttpResponse:
    form = SetUpForm(request, request.POST)
    if not form.is_valid():
        return render_page(request, analysis, Tab.ANALYSIS, {"form": form}, HTTPStatus.BAD_REQUEST)
    for note in form.notes:
        messages.info(request, note)
    return redirect(form.analysis.url())


def _evaluate(request: HttpRequest, analysis: Analysis, tab: Tab, seconds: float) -> dict[str, Any]:
    asker = limits.key_of(request, current_player(request))
    try:
        found = engine_requests.evaluate(analysis.position, seconds, asker=asker)
    except REFUSABLE as error:
        return {"refusal": as_refusal(error)}
    view = EvaluationView(analysis.position, found)
    pointers = view.pointers if tab is Tab.ANALYSIS else []
    return {"tab": tab, "evaluation": view, "pointers": pointers, "x_percent": view.x_percent}
