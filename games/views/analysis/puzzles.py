"""A mistake from a review, set again as a puzzle."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from core import limits
from core.refusals import Refusal
from games.display.board import render_board
from games.display.labels import why_illegal
from games.display.pointers import Pointer
from games.display.review import Report, Slip
from games.models import Review
from games.rules import IllegalMove, Move
from games.services import thinking
from games.views.refusals import explains_refusals, is_partial


@require_safe
@never_cache
@explains_refusals
def puzzle(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    """`number` is that of the move, counted from 1."""
    complete = Review.objects.filter(due_at=None).select_related("game")
    report = Report(get_object_or_404(complete, pk=game_id))
    slip = next((each for each in report.slips if each.column.ply == number), None)
    if slip is None:
        raise Http404
    thinking.check_fair_play(slip.position)

    series = report.slips_of(slip.mistake.mark)
    place = series.index(slip) + 1
    context = {
        "game": report.game,
        "slip": slip,
        "is_checked": report.verdict.is_checked,
        "series": series,
        "place": place,
        "next": series[place] if place < len(series) else None,
        "board": render_board(slip.position, last_move=slip.previous_move, playable=True),
        "pointers": [Pointer(slip.mistake.played, "bad")],
        **_attempt(request, slip),
    }
    template = "puzzle_attempt" if is_partial(request) else "puzzle"
    return render(request, f"games/analysis/{template}.html", context)


def _attempt(request: HttpRequest, slip: Slip) -> dict[str, Any]:
    mistake = slip.mistake
    if "reveal" in request.GET:
        pointers = [Pointer(mistake.played, "bad"), *map(Pointer, mistake.better)]
        return {"outcome": "revealed", "pointers": pointers}
    if "move" not in request.GET:
        return {}
    try:
        move = Move.parse(request.GET["move"])
        position = slip.position.play(move)
    except IllegalMove as illegal:
        raise Refusal(illegal.reason.name.lower(), why_illegal(illegal)) from None

    asker = limits.key_of(request, current_player(request))
    is_known = move in mistake.answers
    found = None if is_known else thinking.evaluate(position, thinking.THOUGHT, asker=asker)
    if mistake.is_solved_by(move, found):
        board = render_board(position, last_move=move)
        return {"outcome": "solved", "tried": move, "board": board, "pointers": [Pointer(move)]}
    pointers = [Pointer(each, "bad") for each in dict.fromkeys([mistake.played, move])]
    return {"outcome": "wrong", "tried": move, "pointers": pointers}
