"""Finished games, by who played them and how they went."""

from collections.abc import Sequence
from datetime import date, datetime, time
from itertools import product
from typing import NamedTuple, cast

from django.db import connection
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from core.paging import Cursor, CursorPage, cursor_page
from games.models import Game, RatingChange, Status
from games.rules import RULE_SETS, Mark, Result

PAGE_SIZE = 20
WIN, LOSS = "win", "loss"
# What `games/browse/game_list.html` shows. Pass them as `only`.
LIST_FIELDS = (
    *("version", "rules", "clock", "rated", "opening", "status", "transcript", "result", "ending"),
    *("voided", "voided_for", "ended_at", "x_rating", "o_rating", "x_provisional", "o_provisional"),
    *("x__kind", "x__username", "o__kind", "o__username"),
)


class Filters(NamedTuple):
    player_id: int | None = None
    # Needs a player, as do the results `win` and `loss`.
    opponent_id: int | None = None
    rules: str = ""
    result: str = ""
    rated: bool | None = None
    # Whole days in the reader's time zone, both included.
    since: date | None = None
    until: date | None = None


def finished_games(
    filters: Filters, cursor: Cursor | None = None, size: int = PAGE_SIZE, only: Sequence[str] = ()
) -> CursorPage[Game]:
    return newest_games(_union_branches(filters, cursor), size, only=only)


def newest_games(
    branches: Sequence[Q], size: int, *, with_private: bool = False, only: Sequence[str] = ()
) -> CursorPage[Game]:
    """The UNION of several filters, each of which has an index in the order of ending.

    Given `x = 1 OR o = 1`, a database would sort all the games of that player to find twenty.
    Given the two halves apart, it merges them and stops at twenty.
    """
    games = Game.with_private if with_private else Game.objects
    order = ("-ended_at", "-id")
    rows = games.select_related("x", "o")
    if only:
        rows = rows.only(*only)
    if len(branches) == 1:
        ordered = rows.filter(*branches).order_by(*order)
        return cursor_page(
            ordered, size, lambda game: Cursor(cast(datetime, game.ended_at), game.id)
        )
    keys = [games.filter(branch).values_list("ended_at", "id") for branch in branches]
    if connection.features.supports_slicing_ordering_in_compound:
        # SQLite stops early by itself, and PostgreSQL must be told to.
        keys = [branch.order_by(*order)[: size + 1] for branch in keys]
    merged = keys[0].union(*keys[1:], all=True)
    page = cursor_page(merged.order_by(*order), size, Cursor._make)
    ids = [game_id for _ended_at, game_id in page.rows]
    found = rows.in_bulk(ids)
    return CursorPage([found[game_id] for game_id in ids], page.next)


def still_counts_for(mark: Mark) -> Exists:
    """Whether a voided game still counts for this side: it does if they kept their points."""
    changes = RatingChange.objects.in_force()
    return Exists(changes.filter(game=OuterRef("pk"), player=OuterRef(mark.value)))


def _union_branches(filters: Filters, cursor: Cursor | None) -> list[Q]:
    if filters.player_id:
        branches = [_seated_as(mark, filters) for mark in Mark]
    elif filters.rules or filters.result or filters.rated is not None:
        branches = _kinds(filters)
    else:
        branches = [Q(status=Status.FINISHED)]
    period = _period(filters, cursor)
    return [branch & period for branch in branches]


def _seated_as(mark: Mark, filters: Filters) -> Q:
    wanted = {
        "status": Status.FINISHED,
        mark.value: filters.player_id,
        mark.other.value: filters.opponent_id,
        "rules": filters.rules,
        "result": {WIN: mark, LOSS: mark.other}.get(filters.result, filters.result),
        "rated": filters.rated,
    }
    seated = Q(**{field: value for field, value in wanted.items() if value not in (None, "")})
    if filters.result in (WIN, LOSS, Result.DRAW):
        # Voided games are counted as the profile counts them.
        return seated & Q(Q(voided=False) | still_counts_for(mark))
    return seated


def _kinds(filters: Filters) -> list[Q]:
    """A branch for each kind of game that fits, so that a rare kind needs no long search."""
    kinds = product(
        [True, False] if filters.rated is None else [filters.rated],
        [filters.rules] if filters.rules else RULE_SETS,
        [filters.result] if filters.result else Result,
    )
    # `rated=True` becomes a bare `WHERE rated`, for which SQLite uses no index.
    return [Q(rated__in=[rated], rules=rules, result=result) for rated, rules, result in kinds]


def _period(filters: Filters, cursor: Cursor | None) -> Q:
    period = Q(ended_at__gte=_local(filters.since, time.min)) if filters.since else Q()
    end = _local(filters.until, time.max) if filters.until else None
    # One upper bound only, or SQLite may start its index scan at the looser of the two.
    if cursor and not (end and end < cursor.at):
        return period & cursor.older("ended_at")
    return period & Q(ended_at__lte=end) if end else period


def _local(day: date, moment: time) -> datetime:
    # On the calendar's first and last days, a change of zone would overflow.
    day = min(max(day, date(1970, 1, 1)), date(9000, 1, 1))
    return timezone.make_aware(datetime.combine(day, moment))
