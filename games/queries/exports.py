"""Walks all of a player's games a batch at a time, so that memory stays level."""

from collections.abc import Iterator

from django.db.models import QuerySet

from games.models import Game, ImportedGame, Status
from games.queries import archive
from games.queries.paging import Cursor

BATCH = 200


def finished_games(player_id: int) -> Iterator[Game]:
    """The latest first."""
    filters = archive.Filters(player_id)
    page = archive.finished_games(filters, size=BATCH)
    yield from page.games
    while page.next:
        page = archive.finished_games(filters, page.next, BATCH)
        yield from page.games


def every_game(player_id: int) -> Iterator[Game]:
    """With their moves and rating changes, and with the games that have no result too."""
    games = Game.objects.select_related("x", "o").prefetch_related("move_rows", "rating_changes")
    unseated = games.filter(creator=player_id, x=None)
    for own in (games.filter(x=player_id), games.filter(o=player_id), unseated):
        yield from own.filter(status__in=[Status.WAITING, Status.PLAYING])
        yield from _latest_first(own.filter(status=Status.FINISHED))
        yield from _latest_first(own.filter(status=Status.ABORTED))


def imported_games(player_id: int) -> Iterator[ImportedGame]:
    """In the order in which they were imported."""
    games = ImportedGame.objects.filter(owner=player_id).order_by("id")
    last_id = 0
    while batch := list(games.filter(id__gt=last_id)[:BATCH]):
        yield from batch
        last_id = batch[-1].id


def _latest_first(ended: QuerySet[Game]) -> Iterator[Game]:
    rest = ended = ended.order_by("-ended_at", "-id")
    while batch := list(rest[:BATCH]):
        yield from batch
        last = batch[-1]
        assert last.ended_at
        rest = ended.filter(Cursor(last.ended_at, last.id).older())
