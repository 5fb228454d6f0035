"""Creating, reading and deleting notices."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import unquote

from django.db import OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Notice, Player
from accounts.notices.kinds import KINDS, Entry, Kind
from core.cleanup import in_batches
from core.exists import row_exists
from core.publishing import nudge

# The subject of the nudge that makes a player's pages render the bell again.
BELL = "notices"
MOST_COUNTED = 99
# Longer than any clock's days for a move.
KEPT_FOR = timedelta(days=45)


class DescribedNotice(NamedTuple):
    row: Notice
    kind: Kind
    entry: Entry

    def is_about(self, page: str) -> bool:
        # A name in Cyrillic comes escaped from a browser, and plain from `request.path`.
        return unquote(self.entry.url) == unquote(page)


class Bell(NamedTuple):
    """A player's newest notices, except those about the page that they are on."""

    shown: Sequence[DescribedNotice] = ()
    has_more: bool = False
    owes_push: bool = False

    @property
    def label(self) -> str:
        return f"{len(self.shown)}{'+' * self.has_more}" if self.shown else ""

    @property
    def pinned(self) -> DescribedNotice | None:
        return next((each for each in self.shown if each.entry.is_pinned), None)


def give(kind: Kind, subject: str, *player_ids: int) -> None:
    """Call it in the transaction of the change. The same notice given again counts as new."""
    fields = {"kind": kind.name, "subject": subject, "given_at": timezone.now()}
    Notice.objects.bulk_create(
        [Notice(player_id=player_id, **fields) for player_id in sorted(player_ids)],
        update_conflicts=True,
        unique_fields=["player", "kind", "subject"],
        update_fields=["given_at", "mailed_at", "owes_push"],
    )
    for player_id in player_ids:
        nudge(player_id, BELL)


def rows_of(player: Player) -> QuerySet[Notice]:
    return Notice.objects.filter(player=player, kind__in=KINDS).order_by("-given_at", "-pk")


def read(player: Player, rows: Iterable[Notice]) -> list[DescribedNotice]:
    """The notices that still apply, with their text. The other rows are deleted."""
    shown, obsolete = _describe(player, list(rows))
    _delete(obsolete)
    return shown


def bell_of(player: Player, page: str, *, opening: bool = False) -> Bell:
    """With `opening`, the news about this page is deleted as read. Otherwise it only reads."""
    # Every page asks this, and most readers have none.
    if not row_exists(Notice, player_id=player.id):
        return Bell()
    rows = list(rows_of(player)[: MOST_COUNTED + 1])
    shown, obsolete = _describe(player, rows[:MOST_COUNTED])
    if opening:
        seen = [each.row for each in shown if each.kind.is_news and each.is_about(page)]
        # A full database can still show the page.
        with suppress(OperationalError):
            _delete(obsolete + seen)
        if seen:
            nudge(player.id, BELL)
    return Bell(
        shown=[each for each in shown if not each.is_about(page)],
        has_more=len(rows) > MOST_COUNTED,
        owes_push=any(each.row.owes_push for each in shown),
    )


def dismiss(player: Player, notice_id: int | None = None) -> None:
    """Delete one of the player's notices that need no answer, or all of them."""
    news = rows_of(player).filter(kind__in=[kind.name for kind in KINDS.values() if kind.is_news])
    (news if notice_id is None else news.filter(pk=notice_id)).delete()
    nudge(player.id, BELL)


def delete_old() -> Iterator[None]:
    yield from in_batches(Notice.objects.filter(given_at__lt=timezone.now() - KEPT_FOR))


def _describe(player: Player, rows: list[Notice]) -> tuple[list[DescribedNotice], list[Notice]]:
    entries = {
        name: KINDS[name].describe(player, [row.subject for row in rows if row.kind == name])
        for name in {row.kind for row in rows}
    }
    shown = [
        DescribedNotice(row, KINDS[row.kind], entry)
        for row in rows
        if (entry := entries[row.kind].get(row.subject))
    ]
    return shown, [row for row in rows if row.subject not in entries[row.kind]]


def _delete(rows: list[Notice]) -> None:
    if rows:
        # A row that was given again since we read it is newer than any of these.
        newest = max(row.given_at for row in rows)
        Notice.objects.filter(pk__in=[row.pk for row in rows], given_at__lte=newest).delete()
