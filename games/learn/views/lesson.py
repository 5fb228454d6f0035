"""The lesson. Its whole state is in the address: a step, and the move that solved it."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from core.refusals import BadRequest
from games.board.grid import render_board
from games.board.labels import SQUARE_NAMES, why_illegal
from games.board.sending import sending_arrow
from games.learn.steps import STEPS, Step
from games.learn.views.board_page import board_response, read_click
from games.play.views.refusals import explains_refusals
from games.rules import IllegalMove, Move, Position, Reason

STEP_NUMBERS = {str(number): number for number in range(1, len(STEPS) + 1)}


class Attempt(NamedTuple):
    """What the board shows after a click. A wrong click leaves it as it was."""

    position: Position
    moves: list[str]
    praise: str = ""
    correction: str = ""


@require_safe
@explains_refusals
def lesson(request: HttpRequest) -> HttpResponse:
    query = request.GET
    number = STEP_NUMBERS.get(query.get("next") or query.get("step", "1"))
    if number is None:
        raise BadRequest("bad_step", _("The lesson has no such step."))
    step = STEPS[number - 1]
    move = None if "next" in query else read_click(query.get("answer") or query.get("move"))
    position, moves, praise, correction = _attempt(step, move)
    answer = {"answer": str(move)} if praise else {}
    # Until they have tried, the learner works out for themselves where they are sent.
    shows_arrow = move and moves and not position.result
    context = {
        "step": step,
        "number": number,
        "count": len(STEPS),
        "praise": praise,
        "correction": correction,
        "board": render_board(position, moves=moves, playable=not praise),
        "arrow": sending_arrow(Move.parse(moves[-1])) if shows_arrow else "",
    }
    return board_response(
        request, "games/learn/lesson.html", context, address={"step": str(number), **answer}
    )


def _attempt(step: Step, move: Move | None) -> Attempt:
    unsolved = Attempt(step.position, step.transcript.split())
    if move is None:
        return unsolved
    try:
        after = step.position.play(move)
    except IllegalMove as illegal:
        return unsolved._replace(correction=_explain(illegal))
    names = {"square": SQUARE_NAMES[move.cell]}
    if step.goal(after):
        return Attempt(after, [*unsolved.moves, str(move)], praise=str(step.praise) % names)
    return unsolved._replace(correction=str(step.miss) % names)


def _explain(illegal: IllegalMove) -> str:
    if illegal.reason is Reason.WRONG_BOARD and illegal.required_board:
        return _("O took a %(square)s cell, so you must play in the %(square)s board.") % {
            "square": SQUARE_NAMES[illegal.required_board]
        }
    return str(why_illegal(illegal))
