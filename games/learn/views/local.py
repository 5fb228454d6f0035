"""Two people on one device. The address holds the rules and the moves; nothing is stored."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from core.refusals import BadRequest
from games.board.fragments import current_language
from games.board.grid import render_board
from games.board.labels import why_illegal
from games.board.replay import render_moves
from games.learn.views.board_page import board_response, read_click
from games.lobby.forms import RulesForm
from games.play.display.status import render_status
from games.play.starting.eligibility import read_rules
from games.play.views.refusals import explains_refusals
from games.rules import IllegalMove, Move, RuleSet, replay
from games.rules.typed_line import follow_line


@require_safe
@explains_refusals
def local(request: HttpRequest) -> HttpResponse:
    rules = read_rules(request.GET.get("rules", "ultimate"))
    moves = _read_moves(rules, request.GET.get("moves", ""))
    if "undo" in request.GET:
        moves = moves[:-1]
    position, refusal = replay(rules, moves), None
    if move := read_click(request.GET.get("move")):
        try:
            position = position.play(move)
            moves.append(move)
        except IllegalMove as illegal:
            refusal = why_illegal(illegal)

    last_move = moves[-1] if moves else None
    language = current_language()
    written = list(map(str, moves))
    context = {
        "form": RulesForm(initial={"rules": rules.key}),
        "position": position,
        "refusal": refusal,
        "board": render_board(position, moves=written, playable=True),
        "status": render_status(position, last_move, language),
        "move_list": render_moves(written, len(moves), language, has_links=False),
    }
    address = {"rules": rules.key, "moves": " ".join(written)}
    status = HTTPStatus.BAD_REQUEST if refusal else HTTPStatus.OK
    return board_response(
        request, "games/learn/local.html", context, address=address, status=status
    )


def _read_moves(rules: RuleSet, transcript: str) -> list[Move]:
    moves, _position, illegal = follow_line(rules, transcript)
    if illegal:
        message = _("Move %(number)d in this address cannot be played. %(reason)s")
        raise BadRequest("bad_moves", message, number=len(moves) + 1, reason=why_illegal(illegal))
    return moves
