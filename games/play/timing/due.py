"""The times at which games need the site to be awake."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Min
from django.utils import timezone

from games.models import Game, Pulse, Status


def times() -> Iterator[datetime | None]:
    # Only the heartbeats can tell a running clock how long an outage was.
    if Game.with_private.filter(status=Status.PLAYING).with_live_clock().exists():
        yield timezone.now()
        return
    for timer in ("deadline", "computer_due_at"):
        games = Game.with_private.filter(**{f"{timer}__isnull": False})
        yield games.aggregate(at=Min(timer))["at"]
    # To sleep past the time that it has recorded would be an outage.
    yield from Pulse.objects.values_list("asleep_until", flat=True)
