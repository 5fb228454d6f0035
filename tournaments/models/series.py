"""An event that is run again, and the players whom it remembers."""

from datetime import UTC, date, datetime, timedelta
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from tournaments.models.terms import (
    MAX_NICKNAME_LENGTH,
    OPEN,
    EventStatus,
    EventTerms,
    new_tournament_id,
)

if TYPE_CHECKING:
    from tournaments.models.events import Tournament

# An organiser's series stops repeating after this many events in a row with no game played.
MAX_UNATTENDED = 3


class Series(EventTerms):
    """It has at most one event that is not over. Its latest event holds the code."""

    class Repeat(models.IntegerChoices):
        """In days."""

        BY_HAND = 0
        DAILY = 1
        WEEKLY = 7

    id = models.CharField(primary_key=True, max_length=8, default=new_tournament_id, editable=False)
    # The site's own arenas have neither an organiser nor a name.
    organiser = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="organised_series"
    )
    link_key = models.CharField(
        max_length=8,
        default=new_tournament_id,
        unique=True,
        help_text="In the link that invites: the first event's id, until it is replaced.",
    )
    season = models.PositiveSmallIntegerField(default=1, help_text="That of the next event.")

    repeat = models.PositiveSmallIntegerField(choices=Repeat, default=Repeat.BY_HAND)
    time_zone = models.CharField(max_length=64, default="UTC")
    local_time = models.TimeField(null=True, blank=True)
    due_on = models.DateField(null=True, blank=True, help_text="The last day that was scheduled.")
    unattended = models.PositiveSmallIntegerField(default=0, help_text="Events in a row.")

    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "series"
        constraints = [
            models.UniqueConstraint(
                name="one_daily_arena_at_a_time",
                fields=["local_time"],
                condition=models.Q(organiser=None),
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("series:show", args=[self.id])

    def latest_event(self) -> "Tournament | None":
        return self.events.order_by("-number").first()

    def open_event(self) -> "Tournament | None":
        return self.events.filter(status__in=OPEN).first()

    def waiting_event(self) -> "Tournament | None":
        return self.events.filter(status=EventStatus.WAITING).first()

    @property
    def has_stopped(self) -> bool:
        return self.unattended >= MAX_UNATTENDED

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.time_zone))

    def start_on(self, day: date) -> datetime:
        """Counted from the local time, so that a change of summer time does not move it."""
        assert self.local_time is not None
        return datetime.combine(day, self.local_time, ZoneInfo(self.time_zone)).astimezone(UTC)

    def next_day(self) -> date:
        """Of a series that repeats: the day of the waiting event, or of the one to be made."""
        assert self.due_on
        latest, used = self.latest_event(), None
        # Its start may still be ahead, if the event was called off or started early that day.
        if latest and latest.status != EventStatus.WAITING and latest.starts_at:
            used = self.local(latest.starts_at).date()
        day = self.due_on
        while self.start_on(day) <= timezone.now() or day == used:
            day += timedelta(days=self.repeat)
        return day

    def next_start(self) -> datetime | None:
        if waiting := self.waiting_event():
            return waiting.starts_at
        return self.start_on(self.next_day()) if self.repeat else None


class Member(models.Model):
    """A player of a private series. All their entries in it have this player and nickname."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="series_memberships")
    nickname = models.CharField(max_length=MAX_NICKNAME_LENGTH, blank=True)
    is_removed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_member_per_player", fields=["series", "player"])
        ]

    def __str__(self) -> str:
        return self.nickname or self.player.display_name
