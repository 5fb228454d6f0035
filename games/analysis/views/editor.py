"""The board editor. As on the analysis board, everything is in the address."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from core.addresses import to_share
from core.network import site_of
from core.refusals import BadRequest, Refusal
from games.analysis.draft import Draft
from games.analysis.forms import RulesChoice
from games.analysis.state import DEFAULT_RULES, Analysis, Tab
from games.board.grid import render_board
from games.board.labels import SQUARE_NAMES, why_illegal
from games.notation import NotationError
from games.play.starting.eligibility import read_rules
from games.play.views.refusals import explains_refusals, is_partial
from games.rules import RULE_SETS, IllegalMove, Mark, Move, Position
from games.rules.marks import EMPTY, SQUARES

PENS = {"x": Mark.X, "o": Mark.O, "eraser": EMPTY}


@require_safe
@explains_refusals
def editor(request: HttpRequest) -> HttpResponse:
    query = request.GET
    pen = query.get("pen", "") if query.get("pen") in PENS else "x"
    draft, error = Draft.read(RULE_SETS[DEFAULT_RULES]), None
    try:
        draft = _read(query)
        _change(draft, query, pen)
    except Refusal as refusal:
        if is_partial(request):
            raise
        error = refusal
    position, problems = draft.position, draft.problems()
    if query.get("open") in (Tab.ANALYSIS, Tab.PLAY) and not (problems or error):
        return redirect(Analysis.of(position).url(Tab(query["open"])))

    url = reverse("editor", query={"rules": draft.rules.key, "start": draft.write()})
    context = {
        "draft": draft,
        "position": position,
        "error": error and error.message,
        "problems": problems,
        "disputed": [(number, draft.owners.get(number)) for number in draft.disputed],
        "pen": pen,
        "squares": SQUARE_NAMES,
        "rules_form": RulesChoice(position),
        "board": render_board(position, editable=True),
        "url": url,
        "link": site_of(request) + to_share(url if problems else Analysis.of(position).url()),
        "written_position": draft.write(),
    }
    template = "games/analysis/editor.html" + ("#step" if is_partial(request) else "")
    return render(request, template, context, status=error.status if error else HTTPStatus.OK)


def _read(query: QueryDict) -> Draft:
    rules, text = read_rules(query.get("rules") or DEFAULT_RULES), query.get("start", "")
    # An empty board may change between classic and Ultimate.
    is_empty = not text.partition(" ")[0].strip("./")
    if "clear" in query or (is_empty and ("/" in text) == rules.is_classic):
        return Draft.read(rules)
    try:
        draft = Draft.read(rules, text)
    except NotationError as error:
        raise BadRequest("bad_position", error.render(_)) from None
    if (turn := query.get("turn", "")) in tuple(Mark):
        draft.turn = Mark(turn)
    if "target" in query and not rules.is_classic:
        draft.target = next((each for each in SQUARES if str(each) == query["target"]), None)
    for number in draft.disputed:
        if (owner := query.get(f"owner-{number}", "")) in tuple(Mark):
            draft.owners[number] = Mark(owner)
    return draft


def _change(draft: Draft, query: QueryDict, pen: str) -> None:
    if "move" not in query:
        return
    try:
        move = Move.parse(query.get("move", ""))
        # Every cell of this kind of board is a legal first move.
        Position.start(draft.rules).play(move)
    except IllegalMove as illegal:
        raise BadRequest(illegal.reason.name.lower(), why_illegal(illegal)) from None
    draft.tap(move, PENS[pen])
