"""Reads a link to one of the site's own pages, pasted into the analysis board's box."""

import re
from typing import Any

from django.core.exceptions import TooManyFieldsSent
from django.dispatch import Signal
from django.http import HttpRequest, QueryDict
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from core.addresses import without_prefix
from core.network import host_of
from core.refusals import NotFound
from games.analysis.state import Analysis
from games.play.views.refusals import reader_id
from games.records.views import own_imports

# For the pages of other apps. A receiver is given the `request`, the link's `match` and its
# `query`, and returns the analysis board's own query for what that page shows, or None.
link_pasted = Signal()

_LINK = re.compile(
    r"(?:https?://)?(?P<host>[^/\s]*)(?P<path>/[^?#\s]*)(?:\?(?P<query>[^#\s]*))?(?:#\S*)?"
)


def analysis_of_link(request: HttpRequest, text: str) -> Analysis | None:
    """What the linked page shows this reader. None if the text is no such link."""
    if not (link := _LINK.fullmatch(text)):
        return None
    try:
        match, query = resolve(without_prefix(link["path"])), QueryDict(link["query"])
    except (Resolver404, TooManyFieldsSent):
        return None
    if match.view_name not in ("analysis", "explorer", "play_out", "editor", "local"):
        if not (fields := _fields(request, link["host"], match, query)):
            return None
        query = QueryDict(urlencode(fields))
    analysis = Analysis.read(query, reader_id(request))
    # Without JavaScript, a board's address holds its last click.
    analysis.change(query)
    return analysis


def _fields(
    request: HttpRequest, host: str, match: ResolverMatch, query: QueryDict
) -> dict[str, str] | None:
    ply = query.get("ply", "")
    if game_id := match.kwargs.get("game_id"):
        # A review's mistake is named by its move, and shows the position before that.
        number = match.kwargs.get("number")
        return {"game": game_id, "ply": str(number - 1) if number else ply}
    if import_id := match.kwargs.get("import_id"):
        game = own_imports(request).filter(pk=import_id).first()
        # The same number on another site is another game.
        if game is None or host not in ("", request.get_host(), host_of(request)):
            raise NotFound("no_such_import", _("This link is not to a game that you imported."))
        return {"rules": game.rules, "moves": game.transcript, "at": ply}
    answers: list[Any] = link_pasted.send(None, request=request, match=match, query=query)
    return next((fields for _receiver, fields in answers if fields), None)
