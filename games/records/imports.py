"""Games from elsewhere. They touch no rating, and stay out of the archive and the explorer."""

from collections import defaultdict
from collections.abc import Container, Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.refusals import Refusal
from games.models import ImportedGame, ImportJob
from games.notation import Record, notes_on

MOST_PER_PLAYER = 20_000
# Rows per INSERT. SQLite takes one writer at a time, and moves must not wait for long.
BATCH = 200


@transaction.atomic
def store_new(records: Sequence[Record], *, by: Player) -> tuple[list[int], str]:
    """Store the records that are new. Returns the ids of all the games, and a message."""
    # A double click sends a file twice at once.
    Player.objects.select_for_update(no_key=True).get(pk=by.pk)
    new, duplicates = split_duplicates(records, by)
    check_limit(by, len(new))
    now = timezone.now()
    games = ImportedGame.objects.bulk_create(as_game(record, by, now) for record in new)
    return [game.id for game in games] + duplicates, summary(records, len(new))


def split_duplicates(
    records: Sequence[Record], owner: Player, matched: Container[int] = ()
) -> tuple[list[Record], list[int]]:
    """The new records, and the ids of the owner's games that the others repeat.

    A stored game matches one record only, since a short game may well be played again.
    `matched` are the ids of games that matched records earlier in the file.
    """
    games = [as_game(record, owner, timezone.now()) for record in records]
    alike = owner.imports.filter(transcript__in={game.transcript for game in games})
    known = defaultdict(list)
    for game in alike:
        if game.id not in matched:
            known[_contents(game)].append(game.id)
    ids = [same.pop() if (same := known[_contents(game)]) else None for game in games]
    new = [record for record, found in zip(records, ids, strict=True) if not found]
    return new, [found for found in ids if found]


def summary(records: Sequence[Record], new: int) -> str:
    duplicates = len(records) - new
    if not new:
        return gettext("You have imported this before, so nothing was added.")
    done = ngettext("%(count)d game was imported.", "%(count)d games were imported.", new)
    left_out = ngettext(
        "%(count)d game was left out, since you have imported it before.",
        "%(count)d games were left out, since you have imported them before.",
        duplicates,
    )
    sentences = [done % {"count": new}, *([left_out % {"count": duplicates}] if duplicates else [])]
    return " ".join([*sentences, *(note.render(gettext) for note in notes_on(records))])


def check_limit(owner: Player, more: int) -> None:
    if more and ImportedGame.with_unfinished.filter(owner=owner).count() + more > MOST_PER_PLAYER:
        raise Refusal(
            "too_many_imports",
            _("The limit on your imported games is %(limit)s. Delete some of them first."),
            limit=MOST_PER_PLAYER,
        )


def delete_games(games: QuerySet[ImportedGame]) -> None:
    ids = list(games.values_list("id", flat=True))
    for start in range(0, len(ids), BATCH):
        ImportedGame.with_unfinished.filter(id__in=ids[start : start + BATCH]).delete()


def erase(player: Player) -> None:
    """All that the player has imported, or is importing."""
    ImportJob.objects.filter(owner=player).delete()
    ImportedGame.with_unfinished.filter(owner=player).delete()


def as_game(record: Record, owner: Player, now: datetime) -> ImportedGame:
    return ImportedGame(
        owner=owner,
        imported_at=now,
        x_name=record.x,
        o_name=record.o,
        rules=record.rules.key,
        transcript=" ".join(map(str, record.moves)),
        result=record.result or "",
        other_tags={name: text for name, text in record.tags.items() if name not in ("X", "O")},
    )


def _contents(game: ImportedGame) -> tuple[object, ...]:
    tags = frozenset(game.other_tags.items())
    return game.rules, game.transcript, game.result, game.x_name, game.o_name, tags
