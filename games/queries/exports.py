"""Walks all of a player's games a batch at a time, so that memory stays level."""

from collections.abc import Iterator

from django.db.models import Q, prefetch_related_objects

from games.models import Game, ImportedGame, Status
from games.queries.paging import merged_page

BATCH = 200


def finished_games(player_id: int) -> Iterator[Game]:
    """The latest first."""
    for batch in _batches([Q(status=Status.FINISHED, **{seat: player_id}) for seat in "xo"]):
        yield from batch


def every_game(player_id: int) -> Iterator[Game]:
    """With their moves and rating changes, and with private and unfinished games too."""
    details = ("move_rows", "rating_changes")
    places = [Q(x=player_id), Q(o=player_id), Q(creator=player_id, x=None)]
    unfinished = Game.with_private.filter(status__in=[Status.WAITING, Status.PLAYING])
    for place in places:
        yield from unfinished.filter(place).select_related("x", "o").prefetch_related(*details)
    for status in (Status.FINISHED, Status.ABORTED):
        for batch in _batches([place & Q(status=status) for place in places], with_private=True):
            prefetch_related_objects(batch, *details)
            yield from batch


def imported_games(player_id: int) -> Iterator[ImportedGame]:
    """In the order in which they were imported."""
    games = ImportedGame.objects.filter(owner=player_id).order_by("id")
    last_id = 0
    while batch := list(games.filter(id__gt=last_id)[:BATCH]):
        yield from batch
        last_id = batch[-1].id


def _batches(strands: list[Q], *, with_private: bool = False) -> Iterator[list[Game]]:
    page = merged_page(strands, BATCH, with_private=with_private)
    yield page.games
    while page.next:
        page = merged_page(
            [strand & page.next.older() for strand in strands], BATCH, with_private=with_private
        )
        yield page.games
