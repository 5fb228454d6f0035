"""Tells a sleeping site from one that died in its sleep, for a command that holds SQLite's lock."""

import time

from django.db import connection
from django.utils import timezone

from core import periodic
from games.models import Pulse

# Even a site under load updates `Pulse` within this time.
SILENT_SECONDS = 3


def wakes_up() -> bool:
    """A sleeping site updates nothing, so ask it to wake. On SQLite the lock has told already."""
    if connection.vendor == "sqlite":
        return False
    now = timezone.now()
    asleep = Pulse.objects.filter(asleep_until__gt=now)
    if stamp := asleep.values_list("stamped_at", flat=True).first():
        asleep.update(asleep_until=now + periodic.WAKE_EARLY_BY)
        for _second in range(periodic.CHECK_EVERY + SILENT_SECONDS):
            time.sleep(1)
            if Pulse.objects.exclude(stamped_at=stamp).exists():
                return True
    return False


def note_crash() -> None:
    """Nobody knows when a sleeping site died, so the whole of its sleep becomes an outage."""
    stamp = Pulse.objects.exclude(asleep_until=None).values_list("stamped_at", flat=True).first()
    if stamp and not wakes_up():
        Pulse.objects.filter(stamped_at=stamp).update(asleep_until=None)
