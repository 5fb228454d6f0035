"""The analysis board's review tab, and retrying a game's mistakes there."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import current_player
from core import limits
from games.analysis import services
from games.analysis.display.retry import RetryResult, RetryTask
from games.analysis.display.review import PositionView, ReviewReport
from games.analysis.state import Analysis, Tab
from games.analysis.views.attempts import attempt, solution
from games.analysis.views.page import render_page
from games.analysis.views.progress import progress_context
from games.computer.engine_requests import InRatedPlay
from games.models import Game, Review
from games.play.views.refusals import explains_refusals, game_or_404, is_partial, reader_id

Shown = PositionView | RetryTask | RetryResult


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(request, game_id)
    services.check_reviewable(game)
    if request.method == "POST":
        services.request(game, asker=limits.key_of(request, current_player(request)))
        return redirect(reverse("review", args=[game.id], query=request.GET))

    analysis = Analysis.of_game(game, request.GET)
    if place := request.GET.get("go") or request.GET.get("at"):
        analysis.go(place)
    else:
        analysis.node = analysis.game_line[_ply(request, game)]
    analysis.change(request.GET)
    if not analysis.is_in_game:
        return render_page(request, analysis, Tab.ANALYSIS, {})

    stored: Review | None = getattr(game, "review", None)
    if stored is None or not stored.is_complete:
        progress = {} if is_partial(request) else progress_context(game, stored, reader_id(request))
        return render_page(request, analysis, Tab.REVIEW, progress | {"report": None})
    report = open_report(request, stored)
    side = report.side_for(current_player(request))
    is_opening = not (place or "ply" in request.GET)
    shown: Shown = PositionView(report, analysis.position.ply)
    if side.mistakes and is_opening:
        shown = RetryTask(side.mistakes[0])
    return _render(request, report, shown, analysis, is_opening=is_opening)


@require_safe
@never_cache
@explains_refusals
def retry(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    """The position before a mistake, to play again. `number` is the move's, counted from 1."""
    if {"go", "edit"} & set(request.GET):
        return review(request, game_id=game_id)
    complete = Review.objects.filter(due_at=None).select_related("game__x", "game__o")
    report = open_report(request, get_object_or_404(complete, game=game_or_404(request, game_id)))
    mistake = report.mistake_at(number)
    if mistake is None:
        raise Http404
    shown: Shown = RetryTask(mistake, is_hinted="hint" in request.GET)
    if "reveal" in request.GET:
        shown = solution(mistake)
    elif "move" in request.GET:
        shown = attempt(request, mistake, request.GET["move"])
    return _render(request, report, shown, Analysis.of_game(report.game, request.GET))


def open_report(request: HttpRequest, stored: Review) -> ReviewReport:
    report = ReviewReport(stored, reader_id(request))
    if report.is_refused:
        raise InRatedPlay
    return report


def _render(
    request: HttpRequest, report: ReviewReport, shown: Shown, analysis: Analysis, **context: Any
) -> HttpResponse:
    if isinstance(shown, PositionView):
        side, ply, number = report.side_for(current_player(request)), shown.ply, shown.ply
    else:
        mistake = shown.mistake
        side = report.side_of(mistake.verdict.mark)
        ply, number = mistake.verdict.ply, mistake.number
        analysis.node, args = analysis.game_line[ply], [report.game.id, number]
        context |= {
            "board": shown.board,
            "address": reverse("retry_mistake", args=args),
            "url": reverse("retry_mistake", args=args, query=analysis.variations()),
            "mistake": mistake,
            "next": next(iter(side.mistakes[side.mistakes.index(mistake) + 1 :]), None),
        }
    context |= {
        "report": report,
        "shown": shown,
        "pointers": shown.pointers,
        "side": side,
        "ply": ply,
        "column": report.chart.columns[number],
        "x_percent": report.chart.columns[ply].x_percent,
    }
    return render_page(request, analysis, Tab.REVIEW, context)


def _ply(request: HttpRequest, game: Game) -> int:
    try:
        return max(0, min(game.ply, int(request.GET.get("ply", ""))))
    except ValueError:
        return game.ply
