"""Large imports. A worker process reads the file, and its games are stored a batch at a time.

Any server process may take a job whose lease has lapsed, and starts it afresh.
"""

import asyncio
import logging
import zlib
from collections.abc import Generator, Iterator
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.concurrency.executors import DatabaseExecutor
from core.pool.worker import Worker, WorkerDied
from core.refusals import Refusal
from games.board.fragments import current_language
from games.models import ImportedGame, ImportJob
from games.notation import AmbiguousNotation, NotationError, Record, background
from games.records import imports

logger = logging.getLogger(__name__)

Status = ImportJob.Status

LEASE = timedelta(seconds=15)
KEPT_FOR = timedelta(days=1)
ATTEMPTS = 5
# In seconds.
PROGRESS_EVERY = 0.5
WORKER_TIMEOUT = 60
# Between writes. Another process that waits for SQLite's lock retries about this often.
PAUSE = 0.1
# The rest of the bar is for storing.
PERCENT_FOR_READING = 80
_executor = DatabaseExecutor("imports")


class _LeaseLost(Exception):
    """The job was cancelled, or another process has it now."""


def queue(source: bytes, *, by: Player, notation: str = "", rules: str = "") -> ImportJob:
    packed, now = zlib.compress(source, level=1), timezone.now()
    dismiss(by)
    try:
        with transaction.atomic():
            return ImportJob.objects.create(
                owner=by,
                started_at=now,
                leased_until=now,
                packed_source=packed,
                notation=notation,
                rules=rules,
                language=current_language(),
            )
    except IntegrityError:
        raise Refusal(
            "import_running", _("Your last file is still being imported. Wait until it is done.")
        ) from None


def cancel(by: Player) -> bool:
    """Whether there was a running job to stop."""
    job = ImportJob.objects.filter(owner=by)
    is_stopped = job.filter(status=Status.RUNNING).update(status=Status.REFUSED)
    _delete(job.filter(status=Status.REFUSED))
    return bool(is_stopped)


def dismiss(by: Player) -> None:
    """Delete the player's finished job, once its outcome has been shown."""
    _delete(ImportJob.objects.filter(owner=by))


def delete_old() -> None:
    _delete(ImportJob.objects.filter(started_at__lt=timezone.now() - KEPT_FOR))


def work_on_next() -> Iterator[float]:
    """Do the oldest free job. After each short step it yields the seconds to pause."""
    if not (job := _claim()):
        return
    with suppress(_LeaseLost):
        try:
            yield from _import(job)
        except (NotationError, Refusal) as error:
            _refuse(job, error)
        except WorkerDied as death:
            logger.warning("An import's %s", death)
            _update(job, leased_until=timezone.now())


def _claim() -> ImportJob | None:
    free = ImportJob.objects.filter(status=Status.RUNNING, leased_until__lte=timezone.now())
    # This is polled, and the full query is slow to build.
    job = free.order_by("started_at").first() if free.exists() else None
    # Two processes may have found the same one.
    if job and free.filter(pk=job.pk, attempt=job.attempt).update(
        attempt=F("attempt") + 1, percent=0, leased_until=timezone.now() + LEASE
    ):
        job.attempt += 1
        return job
    return None


def _import(job: ImportJob) -> Iterator[float]:
    if job.attempt > ATTEMPTS:
        raise Refusal("import_failed", _("The site could not finish this import. Try again later."))
    # Delete the games that an interrupted attempt has left.
    while left := list(_games_of(job).values_list("id", flat=True)[: imports.BATCH]):
        with transaction.atomic():
            _update(job)
            _games_of(job).filter(id__in=left).delete()
        yield PAUSE
    records = yield from _read(job)
    matched: set[int] = set()
    for start in range(0, len(records), imports.BATCH):
        new, duplicates = imports.split_duplicates(
            records[start : start + imports.BATCH], job.owner, matched
        )
        matched.update(duplicates)
        imports.check_limit(job.owner, len(new))
        games = [imports.as_game(record, job.owner, job.started_at) for record in new]
        percent = PERCENT_FOR_READING + (100 - PERCENT_FOR_READING) * start // len(records)
        with transaction.atomic():
            _update(job, percent=percent)
            ImportedGame.objects.bulk_create(games)
        yield PAUSE
    with translation.override(job.language):
        outcome = imports.summary(records, len(records) - len(matched))
    _update(job, status=Status.DONE, percent=100, outcome=outcome, packed_source=b"")


def _read(job: ImportJob) -> Generator[float, None, list[Record]]:
    # Not one of the engine's workers, whose jobs must all be short.
    worker = Worker()
    try:
        # A worker lowers its priority after its first call, and the reading thread inherits that.
        worker.run(partial(background.progress, 0), WORKER_TIMEOUT)
        worker.run(partial(background.begin, job.source, job.notation, job.rules), WORKER_TIMEOUT)
        while True:
            answer = worker.run(partial(background.progress, PROGRESS_EVERY), WORKER_TIMEOUT)
            if isinstance(answer, list):
                return answer
            _update(job, percent=int(answer * PERCENT_FOR_READING))
            yield PAUSE
    finally:
        worker.stop()


def _refuse(job: ImportJob, error: NotationError | Refusal) -> None:
    with translation.override(job.language):
        outcome = error.message if isinstance(error, Refusal) else error.render(gettext)
    candidates = error.candidates if isinstance(error, AmbiguousNotation) else ()
    _update(job, status=Status.REFUSED, outcome=outcome, candidates=candidates)
    imports.delete_games(_games_of(job))


def _update(job: ImportJob, **changes: object) -> None:
    """Also renews the lease. Call it first in a transaction: it raises if the lease is lost."""
    ours = ImportJob.objects.filter(pk=job.pk, attempt=job.attempt, status=Status.RUNNING)
    if not ours.update(**{"leased_until": timezone.now() + LEASE, **changes}):
        raise _LeaseLost


def _delete(jobs: QuerySet[ImportJob]) -> None:
    for job in jobs.exclude(status=Status.RUNNING).defer("packed_source"):
        # The games first: without their job they would become visible.
        if job.status == Status.REFUSED:
            imports.delete_games(_games_of(job))
        job.delete()


def _games_of(job: ImportJob) -> QuerySet[ImportedGame]:
    return ImportedGame.with_unfinished.filter(owner=job.owner_id, imported_at=job.started_at)


async def import_games() -> None:
    """The periodic task: one job at a time in each server process."""
    steps = work_on_next()
    while pause := await _executor.run(next, steps, None):
        await asyncio.sleep(pause)
