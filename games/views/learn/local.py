"""Two people on one device. The address holds the rules and the moves; nothing is stored."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.display.board import render_board
from games.display.fragments import fill, fragment, join
from games.display.labels import why_illegal
from games.models import Ending, Status
from games.rules import IllegalMove, Move, Position, RuleSet, replay, rule_set
from games.services.refusals import BadRequest
from games.views.learn.table import read_click, table_response
from games.views.new_game_form import NewGameForm
from games.views.refusals import explains_refusals


@require_safe
@explains_refusals
def local(request: HttpRequest) -> HttpResponse:
    rules = _read_rules(request.GET)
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
    context = {
        "form": NewGameForm(initial=_answers(rules)),
        "position": position,
        "refusal": refusal,
        "board": render_board(position, last_move=last_move, playable=True),
        "status": _status(position, last_move),
        "move_list": _move_list(moves),
    }
    address = {"rules": rules.key, "moves": " ".join(map(str, moves))}
    status = HTTPStatus.BAD_REQUEST if refusal else HTTPStatus.OK
    return table_response(request, "local", context, address=address, status=status)


def _read_rules(query: QueryDict) -> RuleSet:
    defaults = _answers(rule_set("ultimate"))
    form = NewGameForm({name: query.get(name, default) for name, default in defaults.items()})
    if not form.is_valid():
        raise BadRequest("bad_rules", _("There is no such rule set."))
    return rule_set(form.terms().rules)


def _answers(rules: RuleSet) -> dict[str, str]:
    """How the new-game form's questions are answered for these rules."""
    return {
        "rules": "classic" if rules.is_classic else "ultimate",
        "won_boards": "closed" if rules.closes_won_boards else "open",
        "drawn_boards": "both" if rules.drawn_boards_count_for_both else "neither",
    }


def _read_moves(rules: RuleSet, transcript: str) -> list[Move]:
    position, moves = Position.start(rules), []
    for number, text in enumerate(transcript.split(), 1):
        try:
            position = position.play(text)
        except IllegalMove as illegal:
            raise BadRequest(
                "bad_moves",
                _("Move %(number)d in this address cannot be played. %(reason)s"),
                number=number,
                reason=why_illegal(illegal),
            ) from None
        moves.append(Move.parse(text))
    return moves


def _status(position: Position, last_move: Move | None) -> SafeString:
    language = get_language()
    frame = fragment(
        "game/status",
        language,
        status=Status.FINISHED if position.result else Status.PLAYING,
        result=position.result,
        ending=Ending.BOARD,
        side=None,
        turn=position.turn,
        target=position.target,
        is_classic=position.rules.is_classic,
    )
    spoken = fragment("game/last_move", language, move=last_move, mark=position.turn.other)
    return fill(frame, last_move=spoken)


def _move_list(moves: list[Move]) -> SafeString:
    language = get_language()
    items = [
        fill(fragment("game/move", language, is_current=ply == len(moves)), move=SafeString(move))
        for ply, move in enumerate(moves, 1)
    ]
    return fill(fragment("game/moves", language, is_empty=not moves), moves=join(items))
