"""Keeps the site's own series, one for each time of day, as `settings.DAILY_ARENAS` has them."""

from typing import Any

from django.conf import settings
from django.utils import timezone

from core.faults import log_and_continue
from tournaments.models import EventStatus, Kind, Series
from tournaments.rules.timetable import Slot
from tournaments.services.locking import lock_series, lock_tournament


def follow_settings() -> None:
    wanted = {slot.start: _fields(slot) for slot in settings.DAILY_ARENAS}
    for series in Series.objects.filter(organiser=None):
        assert series.local_time
        stopped = {"repeat": Series.Repeat.BY_HAND, "ended_at": series.ended_at or timezone.now()}
        fields = wanted.pop(series.local_time, stopped)
        if any(getattr(series, name) != value for name, value in fields.items()):
            with log_and_continue("change series", series.id):
                _change(series.id, fields)
    for start, fields in wanted.items():
        defaults = fields | {"due_on": timezone.now().date()}
        Series.objects.get_or_create(organiser=None, local_time=start, defaults=defaults)


def _change(series_id: str, fields: dict[str, Any]) -> None:
    """The announced arena gives way, unless somebody has joined it."""
    with lock_series(series_id) as series:
        series.set_terms(fields)
        if waiting := series.waiting_event():
            with lock_tournament(waiting.id) as (arena, _now):
                if arena.status == EventStatus.WAITING and not arena.entries.exists():
                    arena.delete()


def _fields(slot: Slot) -> dict[str, Any]:
    return {
        "kind": Kind.ARENA,
        "minutes": slot.minutes,
        "rules": slot.rules,
        "clock": slot.clock,
        "rated": True,
        "by_lot": slot.rules != "classic",
        "repeat": Series.Repeat.DAILY,
        "ended_at": None,
    }
