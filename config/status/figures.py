"""The whole site's figures, read from the database."""

import socket
from collections import Counter
from collections.abc import Mapping
from datetime import datetime, timedelta
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Count, Min, QuerySet
from django.utils import timezone

from accounts import online
from accounts.models import Player, Report
from config.models import LastRun, MinuteCounts, ProcessStatus
from config.status import recording
from config.status.recording import Disk
from core import counters, periodic
from games.models import FarmingFlag, Game, ImportJob, Review, Seek, Status
from games.models.liveness import Process
from games.play.timing import outages

# A process with no heartbeat for so long is left out, unless the site sleeps.
FRESH_FOR = timedelta(seconds=20)
RECENT = timedelta(minutes=5)
HOUR = timedelta(hours=1)
KINDS_ONLINE = (Player.Kind.ACCOUNT, Player.Kind.GUEST, Player.Kind.BOT)


class Counts(Counter[str]):
    """What `core.counters` counted in all processes over some time."""

    @property
    def moves_within(self) -> dict[float, int]:
        """For each bound, the moves that took no longer."""
        running = accumulate(self[name] for name in counters.DELAY_NAMES)
        return dict(zip(counters.DELAY_BOUNDS, running, strict=True))

    @property
    def moves(self) -> int:
        return sum(self[name] for name in counters.DELAY_NAMES)

    def delay(self, share: float) -> float:
        """The first bound within which this share of the moves was answered."""
        return next(bound for bound, n in self.moves_within.items() if n >= share * self.moves)


class Figures(NamedTuple):
    now: datetime
    workers: list[ProcessStatus]
    online: Mapping[str, int]
    live_games: int
    other_games: int
    queues: Mapping[str, int]
    recent: Counts
    last_hour: Counts
    last_day: Counts
    all_time: Counts
    open_reports: int
    open_flags: int
    # The oldest open report or flag.
    oldest_open: datetime | None
    last_backup: datetime | None

    @property
    def disks(self) -> dict[str, Disk]:
        """By machine, since its workers share one."""
        return {each.host: Disk(each.disk_free, each.disk_size) for each in self.workers}

    @property
    def engine_faults(self) -> dict[str, str]:
        return {each.host: each.engine_fault for each in self.workers if each.engine_fault}


def read() -> Figures:
    now = timezone.now()
    workers = _workers(now)
    people = dict(online.players().values_list("kind").annotate(Count("pk")))
    playing = Game.with_private.filter(status=Status.PLAYING)
    live_games = playing.with_live_clock()
    by_minute = dict(MinuteCounts.objects.values_list("minute", "counts"))
    reports, flags = (
        rows.aggregate(count=Count("pk"), oldest=Min("created_at"))
        for rows in (open_reports(), FarmingFlag.objects.open())
    )
    backup = LastRun.objects.filter(name=LastRun.Name.BACKUP).first()
    return Figures(
        now=now,
        workers=workers,
        online={kind.value: people.get(kind, 0) for kind in KINDS_ONLINE},
        live_games=live_games.count(),
        other_games=playing.exclude(pk__in=live_games).count(),
        queues=_queues(workers, now),
        recent=_since(now - RECENT, by_minute),
        last_hour=_since(now - HOUR, by_minute),
        last_day=_since(now - recording.KEPT_FOR, by_minute),
        all_time=Counts(by_minute.get(recording.ALL_TIME, {})),
        open_reports=reports["count"],
        open_flags=flags["count"],
        oldest_open=min(filter(None, (reports["oldest"], flags["oldest"])), default=None),
        last_backup=backup.done_at if backup else None,
    )


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(handled=False)


def _workers(now: datetime) -> list[ProcessStatus]:
    alive = Process.objects.all()
    if not outages.is_asleep(now):
        alive = alive.filter(stamped_at__gt=now - FRESH_FOR)
    statuses = ProcessStatus.objects.filter(pk__in=alive.values("pk"))
    workers = list(statuses.order_by("host", "started_at"))
    if periodic.sleep.until:
        # Nothing is recorded meanwhile, and other programs may fill the disk.
        for worker in workers:
            if worker.host == socket.gethostname():
                worker.disk_free = recording.disk().free
    return workers


def _queues(workers: list[ProcessStatus], now: datetime) -> Counter[str]:
    queues: Counter[str] = Counter()
    for worker in workers:
        queues.update(worker.queues)
    queues.update(
        computer=Game.with_private.filter(computer_due_at__isnull=False).count(),
        reviews=Review.objects.filter(due_at__isnull=False).count(),
        imports=ImportJob.objects.filter(status=ImportJob.Status.RUNNING).count(),
        seeks=Seek.objects.filter(game=None, expires_at__gt=now).count(),
    )
    return queues


def _since(start: datetime, by_minute: dict[datetime, dict[str, int]]) -> Counts:
    total = Counts()
    for minute, counts in by_minute.items():
        if minute > start:
            total.update(counts)
    return total
