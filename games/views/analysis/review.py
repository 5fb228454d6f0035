"""A game's review: asked for, under way, or complete."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from accounts.guests import current_player
from core import limits
from games.display.chances_chart import ChancesChart
from games.display.review import Report
from games.engine.review import positions
from games.models import Game, Review
from games.queries.fair_play import Guard
from games.queries.reviews import ahead_of
from games.services import reviews, thinking
from games.views.refusals import explains_refusals, is_partial


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game.objects.select_related("x", "o", "review"), pk=game_id)
    reviews.check_reviewable(game)
    if request.method == "POST":
        reviews.request(game, asker=limits.key_of(request, current_player(request)))
        return redirect("review", game.id)

    stored: Review | None = getattr(game, "review", None)
    if stored is None or not stored.is_complete:
        template = "progress" if is_partial(request) else "review_pending"
        return render(request, f"games/analysis/{template}.html", _progress(game, stored))
    if is_partial(request):
        return HttpResponseClientRefresh()
    report = Report(stored)
    thinking.check_fair_play(*report.positions)
    return render(request, "games/analysis/review.html", {"game": game, "report": report})


def _progress(game: Game, stored: Review | None) -> dict[str, Any]:
    chances = [each["chances"] for each in stored.evaluations] if stored else []
    guard, evaluated = Guard(), positions(game.rules, game.moves)[: len(chances)]
    first_refused = next((each.ply for each in evaluated if guard.refuses(each)), None)
    return {
        "game": game,
        "review": stored,
        "done": len(chances),
        "total": game.ply + 1,
        "ahead": ahead_of(stored) if stored and not chances else 0,
        "chart": ChancesChart(chances[:first_refused], game.ply),
    }
