"""The page that every tab of the analysis board shares."""

from functools import partial
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from core.addresses import to_share
from core.network import site_of
from core.refusals import Refusal
from games.analysis.display.review import ReviewReport
from games.analysis.forms import RulesChoice, SetUpForm
from games.analysis.state import Analysis, Tab
from games.browse.explorer.queries import explore
from games.computer import engine_requests
from games.models import Review
from games.notation import write_position
from games.play.views.refusals import is_partial, reader_id

TITLES = {
    Tab.REVIEW: _("Game review"),
    Tab.ANALYSIS: _("Analysis board"),
    Tab.EXPLORER: _("Opening explorer"),
}


def render_page(
    request: HttpRequest,
    analysis: Analysis,
    tab: Tab,
    extra: dict[str, Any],
    status: int = HTTPStatus.OK,
) -> HttpResponse:
    """The whole page, or for a script the parts that change. `extra` overrides any part."""
    position, reader = analysis.position, reader_id(request)
    report = extra.get("report") or _report(analysis, reader)
    rows = dict(zip(analysis.game_line[1:], report.entries, strict=True)) if report else {}
    context = {
        "analysis": analysis,
        "game": analysis.game,
        "tab": tab,
        "title": TITLES.get(tab, TITLES[Tab.ANALYSIS]),
        "urls": {each.value: analysis.url(each) for each in _tabs(analysis)},
        "url": analysis.url(tab),
        "link": site_of(request) + to_share(extra.get("url") or analysis.url(tab)),
        "picture": partial(_picture, analysis, tab),
        "written_position": write_position(position),
        "board": analysis.board(),
        "places": analysis.places(),
        "entries": [
            (each, None if isinstance(each, str) else rows.get(each.node))
            for each in analysis.entries()
        ],
        "report": report,
        "rules_form": RulesChoice(position),
        "form": SetUpForm(request, initial={"rules": position.rules.key}),
        **_engine_context(analysis, tab, reader),
        **extra,
    }
    template = "games/analysis/board.html" + ("#step" if is_partial(request) else "")
    return render(request, template, context, status=status)


def _picture(analysis: Analysis, tab: Tab) -> str:
    if analysis.game and tab is Tab.REVIEW:
        return reverse("game_preview", args=[analysis.game.id])
    return reverse("analysis_preview", query=analysis.fields())


def _tabs(analysis: Analysis) -> list[Tab]:
    return [tab for tab in Tab if tab is not Tab.REVIEW or (analysis.game and analysis.game.result)]


def _report(analysis: Analysis, reader: int | None) -> ReviewReport | None:
    """The game's review, which marks the move list on every tab."""
    stored: Review | None = getattr(analysis.game, "review", None)
    if not (stored and stored.is_complete):
        return None
    report = ReviewReport(stored, reader)
    return None if report.is_refused else report


def _engine_context(analysis: Analysis, tab: Tab, reader: int | None) -> dict[str, Any]:
    """Where the script asks for the engine's figures, if this tab shows them."""
    position, context = analysis.position, dict[str, Any]()
    if tab is Tab.EXPLORER:
        context["exploration"] = exploration = explore(position)
        if position.result or not exploration.has_few_games:
            return context
    elif tab is not Tab.ANALYSIS:
        return context
    try:
        engine_requests.check_fair_play(position, reader)
        engine_requests.check_engine(position.rules.key)
    except Refusal as refusal:
        context["refusal"] = refusal
    context["evaluation_url"] = reverse("evaluation", query={**analysis.fields(), "tab": tab})
    return context
