"""The ways in: the next puzzle, today's, a run, and one that was failed."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import current_player, ensure_player
from accounts.middleware import TIME_ZONE_COOKIE
from games.views.refusals import explains_refusals
from puzzles.queries import choosing, progress
from puzzles.services import runs, solving
from puzzles.sets import RULES
from puzzles.themes import GOALS, IDEAS
from puzzles.views.course import REPLAY, RULES_COOKIE, RUN, Course, chosen_rules


@require_safe
@never_cache
@explains_refusals
def next_puzzle(request: HttpRequest) -> HttpResponse:
    player, rules = current_player(request), chosen_rules(request)
    course = Course(Course.of(request).theme)
    if found := choosing.next_id(player.id if player else None, rules, course.theme):
        response = _go_to(found, course)
    else:
        context = {"rules": rules, "all_rules": RULES, "goals": GOALS, "ideas": IDEAS}
        response = render(request, "puzzles/none_left.html", {**context, "course": course})
    return _remembering(rules, response)


@require_safe
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    if not (puzzle := choosing.daily(timezone.localdate())):
        raise Http404
    # On a first visit the date is the server's, and the page's script has to check it.
    query = "" if TIME_ZONE_COOKIE in request.COOKIES else "?zone=unknown"
    return redirect(puzzle.get_absolute_url() + query)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def run(request: HttpRequest) -> HttpResponse:
    rules = chosen_rules(request)
    if request.method == "POST":
        runs.start(rules, by=ensure_player(request))
        return _remembering(rules, redirect("puzzles:run"))
    player = current_player(request)
    solver = choosing.solver_of(player.id if player else None)
    if solver.run_puzzle_id:
        return _go_to(solver.run_puzzle_id, Course(mode=RUN))
    context = {"solver": solver, "rules": rules, "all_rules": RULES}
    return render(request, "puzzles/run.html", context)


@require_POST
@explains_refusals
def replay(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    attempt = progress.failures(player.id).select_related("puzzle").first() if player else None
    if not (player and attempt):
        return redirect("puzzles:themes")
    solving.start_again(attempt.puzzle, by=player)
    return _go_to(attempt.puzzle_id, Course(mode=REPLAY))


def _go_to(puzzle_id: str, course: Course) -> HttpResponse:
    return redirect(reverse("puzzles:puzzle", args=[puzzle_id]) + course.query)


def _remembering(rules: str, response: HttpResponse) -> HttpResponse:
    response.set_cookie(
        RULES_COOKIE,
        rules,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
