"""How puzzles appear on other apps' pages, which cannot import this one."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.safestring import SafeString

from accounts.models import Player
from games.analysis.display.review import MistakeView
from games.board.picture import render_picture
from games.browse.rating_chart import rating_chart
from games.play.views.refusals import reader_id
from puzzles import daily, display, queries
from puzzles.models import Puzzle
from puzzles.views.params import usual_rules

register = template.Library()

register.filter("puzzle_task", display.task)


@register.simple_tag
def puzzle_picture(puzzle: Puzzle) -> SafeString:
    return render_picture(puzzle.start, moves=puzzle.moves.split(), show_open=True)


@register.simple_tag
def mistake_picture(mistake: MistakeView) -> SafeString:
    return render_picture(mistake.position, moves=mistake.earlier_moves, show_open=True)


@register.simple_tag
def daily_puzzle(request: HttpRequest) -> dict[str, Any]:
    today, solver = timezone.localdate(), queries.solver_of(reader_id(request))
    rules, is_short = usual_rules(request), daily.is_newcomer(solver)
    return {
        "date": today,
        "rules": rules,
        "is_short": is_short,
        # Read only when the card is not cached. Only a new release changes a day's puzzle.
        "puzzle": SimpleLazyObject(lambda: daily.puzzle_on(today, rules, is_short=is_short)),
        "is_done": solver.has_done_daily(today),
        "streak": solver.streak_on(today),
    }


@register.simple_tag
def puzzle_record(player: Player) -> str:
    """A card for the profile, or nothing if the player has tried no puzzle."""
    solver = queries.solver_of(player.id)
    if not solver.attempts:
        return ""
    is_listed = player.is_active and player.kind == Player.Kind.ACCOUNT
    context = {
        "solver": solver,
        "rank": queries.rank_of(solver) if is_listed else None,
        "chart": rating_chart(queries.rating_history(player.id)),
    }
    return render_to_string("puzzles/profile_card.html", context)
