"""A player's own pages of mistakes. No address names a player, so nobody can ask for another's."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.analysis.display.retry import RetryResult
from games.analysis.display.review import MistakeView
from games.analysis.views.attempts import attempt
from games.analysis.views.review import open_report
from games.computer.engine_guard import Guard
from games.computer.engine_requests import InRatedPlay
from games.models import Review
from games.play.views.refusals import acting_player, explains_refusals, game_or_404, reader_id
from games.templatetags.computer import unbroken
from puzzles.course.display import ExerciseView
from puzzles.course.views import exercise_response
from puzzles.mistakes import practice, queries, summary
from puzzles.mistakes.display import view_of
from puzzles.models import PractisedMistake

UNREVIEWED_AMONG = 5


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"reviews_rated_games": settings.IDLE_REVIEWS}
    if player_id := reader_id(request):
        games = queries.reviewed_games(player_id)
        counts = [len(own.mistakes) for own in games]
        context |= {
            "reviewed": len(games),
            "total": sum(counts),
            "trend": summary.trend(games, counts),
            "weaknesses": summary.weaknesses(games, Guard(player_id)),
            "practice": practice.practice_of(games),
            "unreviewed": queries.unreviewed_games(player_id, UNREVIEWED_AMONG),
        }
    return render(request, "puzzles/mistakes.html", context)


@require_safe
@never_cache
def next_exercise(request: HttpRequest) -> HttpResponse:
    player_id = reader_id(request)
    due = practice.practice_of(queries.reviewed_games(player_id)).due if player_id else []
    guard = Guard(player_id)
    if task := next((each for each in due if not each.own.is_refused_by(guard, each.ply)), None):
        return redirect(task.url)
    if due:
        messages.info(request, _("These exercises could help in a game that is being played now."))
    return redirect("mistakes:overview")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def exercise(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    """`number` is the mistaken move's, counted from 1."""
    player, game = acting_player(request), game_or_404(request, game_id)
    if (seat := game.seat_of(player.id)) is None:
        raise Http404
    report = open_report(request, get_object_or_404(Review, game=game, due_at=None))
    mistake = report.mistake_at(number)
    if mistake is None or mistake.verdict.mark is not seat.mark:
        raise Http404
    if report.guard.refuses(mistake.position):
        raise InRatedPlay

    view = _read_view(request, mistake, game.rules)
    if request.method == "POST" or view.state in ("hint", "revealed"):
        practice.record(game.id, mistake.verdict, is_found=view.state == "solved", by=player)
    context = {
        "title": _("What to work on"),
        "title_url": reverse("mistakes:overview"),
        "task": _("This is from your own game. You had a better move here."),
        "praise": _praise(mistake, view),
        "next_url": reverse("mistakes:next"),
        "next_label": _("Next mistake"),
    }
    if view.state == "wrong":
        context["task"] = _("There is a better move than %(tried)s.") % {"tried": view.line[0]}
    return exercise_response(request, view, context)


def _read_view(request: HttpRequest, mistake: MistakeView, rules: str) -> ExerciseView:
    if request.method == "POST" or "move" in request.GET:
        result = attempt(request, mistake, (request.POST or request.GET).get("move", ""))
        is_solved = result.outcome == "solved"
        return view_of(mistake, rules, "solved" if is_solved else "wrong", result.tried)
    if request.GET.get("show") == "solution":
        return view_of(mistake, rules, "revealed")
    return view_of(mistake, rules, "hint" if request.GET.get("show") == "hint" else "start")


def _praise(mistake: MistakeView, view: ExerciseView) -> str:
    if view.tried is None or view.state == "wrong":
        return ""
    why = RetryResult(mistake, view.tried, "solved").why
    played = unbroken(mistake.verdict.played)
    words = [why, format_html(_("In the game you played {move}."), move=played)]
    row = PractisedMistake.objects.filter(game=mistake.game_id, ply=mistake.verdict.ply).first()
    if view.state == "solved" and row and row.found_on and not row.is_solved:
        words.append(_("It will come back tomorrow, for you to solve at the first try."))
    return format_html_join(" ", "{}", ((each,) for each in words if each))
