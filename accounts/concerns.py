"""Which of the things that follow a player round the site they have just now.

Most readers have no notice, no search, no running game and no tournament. One query says so, and
spares their page a query for each.
"""

from functools import cache
from itertools import compress
from typing import Any

from django.db.models import Exists, QuerySet
from django.http import HttpRequest

from accounts.guests import current_player
from accounts.models import Player

_CACHED = "_cached_concerns"

_signs: list[tuple[str, Exists, str | None]] = []


def register(name: str, rows: QuerySet[Any], *, only_on: str | None = None) -> None:
    """A player has the concern if there is such a row, with them as `OuterRef("pk")`.

    Call it in `AppConfig.ready`, and again if there is another way to have the same one. Each
    costs every page a little, unless it is `only_on` the view of that name.
    """
    _signs.append((name, Exists(rows), only_on))
    _question.cache_clear()


def concerns_of(request: HttpRequest) -> frozenset[str]:
    """The visitor's, as they were when this request first asked."""
    if not hasattr(request, _CACHED):
        player = current_player(request)
        view = request.resolver_match.view_name if request.resolver_match else ""
        setattr(request, _CACHED, concerns_of_player(player.id, view) if player else frozenset())
    concerns: frozenset[str] = getattr(request, _CACHED)
    return concerns


def set_aside(request: HttpRequest) -> None:
    """Draw this page as if its reader had none. Its socket will bring them."""
    setattr(request, _CACHED, frozenset())


def concerns_of_player(player_id: int, view: str = "") -> frozenset[str]:
    names, rows = _question(view)
    return frozenset(name for row in rows.filter(pk=player_id) for name in compress(names, row))


@cache
def _question(view: str) -> tuple[list[str], QuerySet[Player, tuple[bool, ...]]]:
    asked = [(name, sign) for name, sign, only_on in _signs if only_on in (None, view)]
    return [name for name, _sign in asked], Player.objects.values_list(*(s for _name, s in asked))
