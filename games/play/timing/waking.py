"""Tells a command whether a site is running, sleeping or dead. On SQLite it holds the lock."""

import time
from contextlib import suppress
from datetime import datetime

from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.utils import timezone

from core import periodic
from games.models import Pulse

# Even a site under load updates `Pulse` within this time.
SILENT_SECONDS = 3


def is_running(database: Database) -> bool:
    """Awake or asleep. The database may be empty, damaged or of an earlier release."""
    with suppress(DatabaseError):
        stamp = Pulse.objects.using(database.alias).values_list("stamped_at", flat=True).first()
        if stamp is None:
            return False
        is_recent = (timezone.now() - stamp).total_seconds() <= SILENT_SECONDS
        if is_recent and _changes(database, stamp, within=SILENT_SECONDS):
            return True
        return _wakes_up(database, stamp)
    return False


def note_crash() -> None:
    """Nobody knows when a sleeping site died, so the whole of its sleep becomes an outage."""
    stamp = Pulse.objects.exclude(asleep_until=None).values_list("stamped_at", flat=True).first()
    if stamp and not _wakes_up(connection, stamp):
        Pulse.objects.filter(stamped_at=stamp).update(asleep_until=None)


def _wakes_up(database: Database, stamp: datetime) -> bool:
    """A sleeping site updates nothing, so ask it to wake. On SQLite the lock has told already."""
    if database.vendor == "sqlite":
        return False
    now = timezone.now()
    asleep = Pulse.objects.using(database.alias).filter(asleep_until__gt=now)
    is_asked = asleep.update(asleep_until=now + periodic.WAKE_EARLY_BY)
    # If it was not asleep, it may have woken by itself since the stamp was read.
    seconds = periodic.CHECK_EVERY + SILENT_SECONDS if is_asked else 0
    return _changes(database, stamp, within=seconds)


def _changes(database: Database, stamp: datetime, *, within: int) -> bool:
    changed = Pulse.objects.using(database.alias).exclude(stamped_at=stamp)
    for _second in range(within):
        if changed.exists():
            return True
        time.sleep(1)
    return changed.exists()
