"""Each process stores its own figures, so that any process can show those of the whole site.

Counts are added to rows that all share. So they outlive a worker, and never go down.
"""

import shutil
import socket
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from config.models import MinuteCounts, ProcessStatus
from core import counters, periodic
from core.cleanup import in_batches
from core.concurrency import admission
from games.computer import workers
from games.models.liveness import this_process

EVERY = 5
KEPT_FOR = timedelta(days=1)
ALL_TIME = datetime(2000, 1, 1, tzinfo=UTC)

_started_at = timezone.now()


class Disk(NamedTuple):
    free: int
    size: int


def record() -> None:
    if not periodic.sleep.until:
        _current_status(timezone.now()).save()
    add_counts()


def add_counts() -> None:
    with counters.flushing() as counts:
        if not counts:
            return
        with transaction.atomic():
            for minute in (ALL_TIME, timezone.now().replace(second=0, microsecond=0)):
                row, _is_new = MinuteCounts.objects.select_for_update().get_or_create(minute=minute)
                row.counts = Counter(row.counts) + counts
                row.save()


def delete_old() -> Iterator[None]:
    long_ago = timezone.now() - KEPT_FOR
    yield from in_batches(MinuteCounts.objects.filter(minute__gt=ALL_TIME, minute__lt=long_ago))
    yield from in_batches(ProcessStatus.objects.filter(taken_at__lt=long_ago))


def disk() -> Disk:
    """The one that holds an SQLite database, or else the data folder."""
    is_embedded = connection.vendor == "sqlite"
    folder = Path(connection.settings_dict["NAME"]).parent if is_embedded else settings.DATA_DIR
    usage = shutil.disk_usage(folder)
    return Disk(usage.free, usage.total)


def _current_status(now: datetime) -> ProcessStatus:
    free, size = disk()
    return ProcessStatus(
        process=this_process(),
        host=socket.gethostname(),
        started_at=_started_at,
        taken_at=now,
        queues={
            "pages": admission.pages.queued + admission.downloads.queued,
            "sockets": admission.opening_sockets.queued,
            "passwords": admission.password_hashes.queued,
            "engine": workers.pool.queued,
        },
        engine_fault=workers.engine_fault(),
        disk_free=free,
        disk_size=size,
    )
