"""Games from elsewhere. They touch no rating, and stay out of the archive and the explorer."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.refusals import Refusal
from games.models import ImportedGame
from games.notation import Record

MOST_PER_PLAYER = 20_000


@transaction.atomic
def store(records: Sequence[Record], *, by: Player) -> list[ImportedGame]:
    """Keep all of the records, or none."""
    if by.imports.count() + len(records) > MOST_PER_PLAYER:
        raise Refusal(
            "too_many_imports",
            _("The limit on your imported games is %(limit)s. Delete some of them first."),
            limit=MOST_PER_PLAYER,
        )
    now = timezone.now()
    return ImportedGame.objects.bulk_create(_as_game(record, by, now) for record in records)


def _as_game(record: Record, owner: Player, now: datetime) -> ImportedGame:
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
