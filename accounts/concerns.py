"""Which of the things that follow a player round the site they have just now.

Most readers have no notice, no search, no running game and no tournament. One query says so, and
spares their page a query for each.
"""

from functools import cache
from typing import Any

from django.db.models import Exists, QuerySet
from django.http import HttpRequest

from accounts.guests import current_player
from accounts.models import Player

_CACHED = "_cached_concerns"

_signs: list[tuple[str, Exists]] = []


def register(name: str, rows: QuerySet[Any]) -> None:
    """A player has the concern if there is such a row, with them as `OuterRef("pk")`.

    Call it in `AppConfig.ready`, and again if there is another way to have the same one.
    """
    _signs.append((name, Exists(rows)))
    _answers.cache_clear()


def concerns_of(request: HttpRequest) -> frozenset[str]:
    """The visitor's, as they were when this request first asked."""
    if not hasattr(request, _CACHED):
        player = current_player(request)
        setattr(request, _CACHED, _read(player.id) if player else frozenset())
    concerns: frozenset[str] = getattr(request, _CACHED)
    return concerns


def _read(player_id: int) -> frozenset[str]:
    return frozenset(
        name
        for answers in _answers().filter(pk=player_id)
        for (name, _sign), is_so in zip(_signs, answers, strict=True)
        if is_so
    )


@cache
def _answers() -> QuerySet[Player, tuple[bool, ...]]:
    return Player.objects.values_list(*(sign for _name, sign in _signs))
