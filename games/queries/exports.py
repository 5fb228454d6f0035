"""Walks all of a player's games a batch at a time, so that memory stays level.

Each batch is a query of its own. A cursor would have to outlive the view that opened it.
"""

import heapq
from collections.abc import Iterator

from django.db.models import Q, QuerySet

from games.models import Game, ImportedGame, Status

BATCH = 200


def finished_games(player_id: int) -> Iterator[Game]:
    """The latest first."""
    return _ended(Game.objects.select_related("x", "o"), player_id, Status.FINISHED)


def every_game(player_id: int) -> Iterator[Game]:
    """With their moves and rating changes, and with the games that have no result too."""
    games = Game.objects.select_related("x", "o").prefetch_related("move_rows", "rating_changes")
    yield from games.filter(status=Status.WAITING, creator=player_id)
    yield from games.filter(Q(x=player_id) | Q(o=player_id), status=Status.PLAYING)
    yield from _ended(games, player_id, Status.FINISHED)
    yield from _ended(games, player_id, Status.ABORTED)
    yield from _latest_first(games.filter(status=Status.ABORTED, creator=player_id, x=None))


def imported_games(player_id: int) -> Iterator[ImportedGame]:
    """In the order in which they were imported."""
    games = ImportedGame.objects.filter(owner=player_id).order_by("id")
    last_id = 0
    while batch := list(games.filter(id__gt=last_id)[:BATCH]):
        yield from batch
        last_id = batch[-1].id


def _ended(games: QuerySet[Game], player_id: int, status: Status) -> Iterator[Game]:
    # Each seat has an index in this order. With an OR, every batch would sort all the rest.
    seats = (_latest_first(games.filter(status=status, **{seat: player_id})) for seat in "xo")
    return heapq.merge(*seats, key=lambda game: game.ended_at or game.created_at, reverse=True)


def _latest_first(games: QuerySet[Game]) -> Iterator[Game]:
    rest = games = games.order_by("-ended_at", "-id")
    while batch := list(rest[:BATCH]):
        yield from batch
        last = batch[-1]
        rest = games.filter(
            Q(ended_at__lt=last.ended_at) | Q(id__lt=last.id), ended_at__lte=last.ended_at
        )
