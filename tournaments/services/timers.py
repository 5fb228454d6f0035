"""The periodic tasks that start and advance events."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Exists, F, Min, OuterRef, Q, Value
from django.db.models.functions import Least
from django.utils import timezone

from core.concurrency.executors import DatabaseExecutor
from core.faults import log_and_continue
from core.publishing import batch_messages
from core.refusals import Refusal
from games.play.timing import outages
from tournaments.models import OPEN, EventStatus, Pairing, Tournament
from tournaments.services import arena, lifecycle, organising, swiss
from tournaments.services.creating import LATEST_START
from tournaments.services.locking import lock_tournament

# An outage delays a start that is this near. A later start keeps its announced time.
COUNTDOWN = timedelta(minutes=1)


# Starting a round takes seconds, for which no other periodic task should wait.
executor = DatabaseExecutor("tournaments")


def due_times() -> Iterable[datetime | None]:
    """The next start, end and round. A pairing that is overdue waits for a player to come."""
    times = Tournament.objects.filter(status__in=OPEN).aggregate(
        start=Min("starts_at", filter=Q(status=EventStatus.WAITING)),
        end=Min("ends_at"),
        pairing=Min("pairs_at", filter=Q(pairs_at__gt=timezone.now())),
    )
    return times.values()


def advance_all() -> None:
    """Safe to run in several processes at once. With no event under way, it is one query."""
    is_due = Q(status=EventStatus.WAITING, starts_at__lte=timezone.now())
    under_way = Tournament.objects.filter(is_due | Q(status=EventStatus.RUNNING))
    if not under_way.exists():
        return
    # A round can last for weeks, and needs nothing while its games are being played.
    pairings = Pairing.objects.filter(tournament=OuterRef("pk"), round=OuterRef("round"))
    is_mid_round = Q(Exists(pairings.unfinished()), ~Exists(pairings.unstarted()), round__gt=0)
    due = under_way.filter(is_due | ~is_mid_round)
    for tournament_id in due.values_list("id", flat=True):
        with log_and_continue("advance tournament", tournament_id):
            _advance(tournament_id)


# Hundreds of players who opened their games at once would hold up the start of the rest.
@batch_messages()
def _advance(tournament_id: str) -> None:
    now = timezone.now()
    # Add any downtime to the timers before checking them.
    outages.credit(now)
    if (tournament := Tournament.objects.filter(pk=tournament_id).first()) is None:
        return
    if tournament.status == EventStatus.WAITING:
        with lock_tournament(tournament_id) as (tournament, now):
            starts_at = tournament.starts_at
            if tournament.status == EventStatus.WAITING and starts_at and starts_at <= now:
                lifecycle.begin(tournament, now)
    if tournament.status == EventStatus.RUNNING:
        (arena if tournament.is_arena else swiss).advance(tournament, now)


def cancel_unstarted() -> None:
    """Cancel events without a start time that the organiser has not started in `LATEST_START`."""
    long_ago = timezone.now() - LATEST_START
    waiting = Tournament.objects.filter(status=EventStatus.WAITING, starts_at=None)
    for tournament in waiting.filter(created_at__lt=long_ago):
        with log_and_continue("cancel tournament", tournament.id), suppress(Refusal):
            organising.cancel(tournament.id, by=None)


def on_outage(gap: timedelta, **_signal: object) -> None:
    now = timezone.now()
    Tournament.objects.filter(status=EventStatus.RUNNING).update(
        version=F("version") + 1, ends_at=F("ends_at") + gap, pairs_at=F("pairs_at") + gap
    )
    near = Tournament.objects.filter(status=EventStatus.WAITING, starts_at__lt=now + COUNTDOWN)
    near.update(
        version=F("version") + 1, starts_at=Least(F("starts_at") + gap, Value(now + COUNTDOWN))
    )
