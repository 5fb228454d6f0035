"""Which of the things that follow a player round the site they have just now.

Most readers have no notice, no search, no running game and no tournament. One query says so, and
spares their page a query for each.
"""

from collections.abc import Mapping, Set
from functools import cache
from typing import Any

from django.db.models import Exists, FilteredRelation, Q, QuerySet
from django.http import HttpRequest

from accounts.guests import current_player
from accounts.models import Player

# Those that a player has, by name. One from `register_few` comes with the keys of its rows.
Concerns = Mapping[str, Set[Any]]

_CACHED = "_cached_concerns"

_signs: list[tuple[str, Exists, str | None]] = []
_relations: list[tuple[str, str, Q]] = []


def register(name: str, rows: QuerySet[Any], *, only_on: str | None = None) -> None:
    """A player has the concern if there is such a row, with them as `OuterRef("pk")`.

    Call it in `AppConfig.ready`, and again if there is another way to have the same one. Each
    costs every page a little, unless it is `only_on` the view of that name.
    """
    _signs.append((name, Exists(rows), only_on))
    _question.cache_clear()


def register_few(name: str, relation: str, **lookups: object) -> None:
    """A player has the concern if this relation of theirs has a row that fits the lookups.

    It is cheaper than `register`, and gives the rows' keys. But it is a join, and joins multiply:
    no player may have more than a few such rows.
    """
    fits = Q(**{f"{relation}__{lookup}": value for lookup, value in lookups.items()})
    _relations.append((name, relation, fits))
    _question.cache_clear()


def concerns_of(request: HttpRequest) -> Concerns:
    """The visitor's, as they were when this request first asked."""
    if not hasattr(request, _CACHED):
        player = current_player(request)
        view = request.resolver_match.view_name if request.resolver_match else ""
        setattr(request, _CACHED, concerns_of_player(player.id, view) if player else {})
    concerns: Concerns = getattr(request, _CACHED)
    return concerns


def set_aside(request: HttpRequest, *, but: str) -> None:
    """Draw this page as if its reader had no other. Its socket will bring them."""
    kept = {name: keys for name, keys in concerns_of(request).items() if name == but}
    setattr(request, _CACHED, kept)


def concerns_of_player(player_id: int, view: str = "") -> Concerns:
    names, rows = _question(view)
    concerns: dict[str, set[Any]] = {}
    for row in rows.filter(pk=player_id):
        for name, found in zip(names, row, strict=True):
            if found:
                concerns.setdefault(name, set()).add(found)
    return concerns


@cache
def _question(view: str) -> tuple[list[str], QuerySet[Player, tuple[Any, ...]]]:
    signs = [(name, sign) for name, sign, only_on in _signs if only_on in (None, view)]
    joins = {
        f"few_{number}": FilteredRelation(relation, condition=fits)
        for number, (_name, relation, fits) in enumerate(_relations)
    }
    names = [name for name, _sign in signs] + [name for name, _relation, _fits in _relations]
    return names, Player.objects.alias(**joins).values_list(
        *(sign for _name, sign in signs), *(f"{alias}__pk" for alias in joins)
    )
