"""Time during which the site was down is charged to nobody."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from core import periodic
from games import signals
from games.models import Game, Presence, Pulse, Seek, Status
from games.models.liveness import LONGEST_SILENCE, Process
from games.play.timing import processes

logger = logging.getLogger(__name__)

LONGEST_GAP = LONGEST_SILENCE
# A shorter gap means nothing to a clock of days, and there may be very many of those.
MIN_GAP_FOR_SLOW_GAMES = timedelta(minutes=1)
LONGEST_GAP_IN_SLEEP = timedelta(seconds=1.5 * periodic.PAUSE_IN_SLEEP)
PULSE_ID = 1

# The newest heartbeat that this process has seen. While it is fresh there can be no gap to credit.
_last_seen: datetime | None = None
# When this process last found the sleeping site able to take a move. It is not stored.
_checked_in_sleep: datetime | None = None


def record_heartbeat(now: datetime) -> None:
    """Record that the site is up."""
    global _last_seen, _checked_in_sleep
    credit(now)
    Pulse.objects.filter(stamped_at__lt=now).update(stamped_at=now, asleep_until=None)
    _last_seen, _checked_in_sleep = now, None


def record_sleep(now: datetime, until: datetime) -> None:
    """Takes a heartbeat's place. Only the first writes: that the heartbeats stop on purpose."""
    global _last_seen, _checked_in_sleep
    credit(now)
    if not Pulse.objects.filter(asleep_until__lte=until).exists():
        Pulse.objects.update(asleep_until=until)
    # So that the next move ends the sleep, however soon it comes.
    _last_seen, _checked_in_sleep = None, now


def is_asleep(now: datetime) -> bool:
    return Pulse.objects.filter(asleep_until__gt=now).exists()


def end_sleep(now: datetime) -> None:
    """The site has been up until now. Any outage that follows is counted from here."""
    with transaction.atomic():
        if Pulse.objects.filter(asleep_until__gt=now).update(stamped_at=now, asleep_until=None):
            # Or the first process to wake would take the others for dead.
            Process.objects.update(stamped_at=now)


def is_under_way(now: datetime) -> bool:
    """Whether the heartbeats have stopped, as far as this process knows. It needs no database."""
    return _last_seen is not None and now - _last_seen > LONGEST_GAP


def try_writing(*, dry_run: bool = False) -> None:
    """Raises if the database takes no writes. It does not hide a gap in the heartbeats.

    A dry run changes no row, and so notices a lost or read-only database but no full disk.
    """
    rows = Pulse.objects.exclude(pk=PULSE_ID) if dry_run else Pulse.objects.all()
    rows.update(stamped_at=F("stamped_at") + timedelta(microseconds=1))


def timers_are_current(now: datetime) -> bool:
    """Whether the timers are known to be right, without asking the database."""
    return _last_seen is not None and abs(now - _last_seen) <= LONGEST_GAP


def credit(now: datetime) -> None:
    """If the heartbeats have stopped, move every running timer on by the gap, once.

    A sleep is no gap, for as long as its checks succeed and the site wakes when it should.
    """
    global _last_seen
    if timers_are_current(now):
        return
    if _checked_in_sleep and now - _checked_in_sleep > LONGEST_GAP_IN_SLEEP:
        _end_sleep_at_check(_checked_in_sleep)
    if is_asleep(now):
        if periodic.sleep.is_awake:
            end_sleep(now)
        _last_seen = now
        return
    with transaction.atomic():
        # The lock makes one of several returning processes do it.
        pulse, _ = Pulse.objects.select_for_update().get_or_create(
            id=PULSE_ID, defaults={"stamped_at": now}
        )
        if (gap := now - pulse.stamped_at) > LONGEST_GAP:
            processes.remove_dead(now)
            _postpone_timers(gap)
            # Not `now`: the time that crediting took would count as another outage.
            pulse.stamped_at, pulse.asleep_until = max(now, timezone.now()), None
            pulse.save()
            message = "The site was down for %.1f s; clocks are credited"
            transaction.on_commit(lambda: logger.warning(message, gap.total_seconds()))
    # A heartbeat from the future, as after the system clock was set back, is as good as a new one.
    _last_seen = min(pulse.stamped_at, max(now, timezone.now()))


def _end_sleep_at_check(checked_at: datetime) -> None:
    # A later heartbeat would show that only this process had stalled.
    if Pulse.objects.filter(stamped_at__lte=checked_at).exists():
        end_sleep(checked_at)


def _postpone_timers(gap: timedelta) -> None:
    timers = ["turn_started_at", "deadline"]
    timers += ["x_away_since", "o_away_since", "x_cut_off_at", "o_cut_off_at"]
    games = Game.with_private.filter(status=Status.PLAYING)
    if gap < MIN_GAP_FOR_SLOW_GAMES:
        games = games.with_live_clock()
    games.update(version=F("version") + 1, **{timer: F(timer) + gap for timer in timers})
    Presence.objects.update(expires_at=F("expires_at") + gap)
    Seek.objects.update(expires_at=F("expires_at") + gap)
    signals.site_was_down.send(Pulse, gap=gap)
