"""Reads all of a player's games a batch at a time, so that memory stays level."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from core.batches import read_in_batches
from core.paging import Cursor
from games.browse.queries import archive
from games.models import Game, ImportedGame, Move, RatingChange, Status

BATCH = 50

Values = dict[str, Any]


class DetailedGame(NamedTuple):
    """Plain values, since prefetched rows point back at their game. Only a full garbage collection
    frees such cycles, and it pauses every game."""

    game: Game
    moves: list[Values]
    rating_changes: list[Values]


def finished_games(filters: archive.Filters) -> Iterator[Game]:
    """Every page of the archive, the latest game first."""
    page = archive.finished_games(filters, size=BATCH)
    yield from page.rows
    while page.next:
        page = archive.finished_games(filters, Cursor.parse(page.next), BATCH)
        yield from page.rows


def every_game(player_id: int) -> Iterator[DetailedGame]:
    """With private and unfinished games too."""
    places = [Q(x=player_id), Q(o=player_id), Q(creator=player_id, x=None)]
    unfinished = Game.with_private.filter(status__in=[Status.WAITING, Status.PLAYING])
    for place in places:
        yield from _with_details(list(unfinished.filter(place).select_related("x", "o")), player_id)
    for status in (Status.FINISHED, Status.ABORTED):
        for batch in _batches([place & Q(status=status) for place in places]):
            yield from _with_details(batch, player_id)


def imported_games(player_id: int) -> Iterator[ImportedGame]:
    """In the order in which they were imported."""
    return read_in_batches(ImportedGame.objects.filter(owner=player_id).order_by("id"))


def _with_details(games: list[Game], player_id: int) -> list[DetailedGame]:
    rows = Move.objects.filter(game__in=games).annotate(move=F("text"))
    moves = _by_game(rows, "move", "played_at", "time_left")
    # By game alone, or the database might go through the player's whole history for each batch.
    changes = _by_game(
        RatingChange.objects.filter(game__in=games).order_by("id"),
        *("player", "ladder", "before", "after"),
    )
    return [
        DetailedGame(
            game, moves[game.id], [each for each in changes[game.id] if each["player"] == player_id]
        )
        for game in games
    ]


def _by_game(rows: QuerySet[Any], *columns: str) -> defaultdict[str, list[Values]]:
    grouped = defaultdict(list)
    for row in rows.values("game", *columns):
        grouped[row.pop("game")].append(row)
    return grouped


def _batches(branches: list[Q]) -> Iterator[list[Game]]:
    older = Q()
    while True:
        page = archive.newest_games([each & older for each in branches], BATCH, with_private=True)
        yield page.rows
        if not page.next:
            return
        older = Cursor.parse(page.next).older("ended_at")
