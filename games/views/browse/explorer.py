from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import push_url

from games.display.board import render_board
from games.display.labels import why_illegal
from games.queries.explorer import explore
from games.rules import IllegalMove, Move, Position
from games.views.browse.forms import ExplorerForm, rule_names
from games.views.refusals import is_partial


class Step(NamedTuple):
    """A position on the way to the one shown."""

    move: Move | None
    position: Position
    address: str


@require_safe
@vary_on_headers("HX-Request")
def explorer(request: HttpRequest) -> HttpResponse:
    form = ExplorerForm(request.GET)
    form.full_clean()
    rules, moves = form.line()
    steps, illegal = _follow(rules, moves)
    here = steps[-1]
    is_sound = not (form.errors or illegal)
    if is_sound and "move" in request.GET and not is_partial(request):
        return redirect(here.address)
    context = {
        "form": form,
        "illegal": illegal and {"move": illegal.move, "reason": why_illegal(illegal)},
        "rules": rules,
        "rule_names": rule_names(),
        "moves": " ".join(moves[: len(steps) - 1]),
        "steps": steps,
        "back": steps[-2] if len(steps) > 1 else None,
        "position": here.position,
        "board": render_board(here.position, last_move=here.move, playable=True),
        "exploration": explore(here.position),
    }
    if is_partial(request):
        response = render(request, "games/browse/explorer_update.html", context)
        return push_url(response, is_sound and here.address)
    return render(request, "games/browse/explorer.html", context, status=200 if is_sound else 400)


def _follow(rules: str, moves: list[str]) -> tuple[list[Step], IllegalMove | None]:
    """Play the moves as far as they are legal."""
    steps = [Step(None, Position.start(rules), _address(rules, []))]
    for count, move in enumerate(moves, 1):
        try:
            position = steps[-1].position.play(move)
        except IllegalMove as illegal:
            return steps, illegal
        steps.append(Step(Move.parse(move), position, _address(rules, moves[:count])))
    return steps, None


def _address(rules: str, moves: list[str]) -> str:
    query = {"rules": rules, "moves": " ".join(moves)} if moves else {"rules": rules}
    return f"{reverse('explorer')}?{urlencode(query)}"
