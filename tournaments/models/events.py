"""An event, who is in it, and who was paired with whom. Points are counted from the games."""

from datetime import datetime

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models import Game
from games.models.choices import MARKS
from tournaments.models.series import Series
from tournaments.models.terms import (
    MAX_NICKNAME_LENGTH,
    OPEN,
    EventStatus,
    EventTerms,
    Kind,
    new_tournament_id,
)

# The `Game.origin` of an event's games.
ORIGIN = "tournament"
AUDIENCE = "tournament"
CODE_LENGTH = 8
BOTH_SIDES = "xo"


MAX_PLAYERS: dict[str, int] = {Kind.ARENA: 500, Kind.SWISS: 256}


class Tournament(EventTerms):
    id = models.CharField(primary_key=True, max_length=8, default=new_tournament_id, editable=False)
    # Rises with every change to the event, its entries, its pairings and their results.
    version = models.PositiveIntegerField(default=0)
    # The version at which its entries' points and places were stored. See `services.seasons`.
    scored_version = models.PositiveIntegerField(null=True, blank=True)

    organiser = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="organised_tournaments"
    )
    code = models.CharField(max_length=12, null=True, blank=True, unique=True)
    door_closed = models.BooleanField(default=False, help_text="The organiser admits nobody new.")

    series = models.ForeignKey(
        Series, models.PROTECT, null=True, blank=True, related_name="events", db_index=False
    )
    number = models.PositiveIntegerField(default=1, help_text="Its order in the series.")
    season = models.PositiveSmallIntegerField(default=1)

    status = models.CharField(max_length=9, choices=EventStatus, default=EventStatus.WAITING)
    round = models.PositiveSmallIntegerField(default=0, help_text="The last that has begun.")
    planned_rounds = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="What `rounds` was before it was ended early."
    )
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(
        null=True, blank=True, help_text="Empty until the organiser says, or else the start."
    )
    ends_at = models.DateTimeField(
        null=True, blank=True, help_text="Of an arena that has begun, and of any that is over."
    )
    pairs_at = models.DateTimeField(
        null=True, blank=True, help_text="When to pair next. Empty while a round is played."
    )

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [models.Index(name="tournament_by_status", fields=["status", "-ends_at"])]
        constraints = [
            models.CheckConstraint(
                name="tournament_has_one_length",
                condition=Q(kind=Kind.ARENA, minutes__isnull=False, rounds=None)
                | Q(kind=Kind.SWISS, minutes=None, rounds__isnull=False),
            ),
            models.CheckConstraint(
                name="class_tournament_is_unrated",
                condition=~Q(private=True, accounts_only=False, rated=True),
            ),
            models.UniqueConstraint(name="one_event_per_number", fields=["series", "number"]),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("tournaments:show", args=[self.id])

    @property
    def invitation_path(self) -> str:
        """The same for all the events of a series."""
        return reverse("tournaments:join", args=[self.series.link_key if self.series else self.id])

    @property
    def audience(self) -> str:
        """The `Game.audience` of a private event's games."""
        return f"{AUDIENCE}:{self.id}"

    @property
    def is_over(self) -> bool:
        return self.status not in OPEN

    @property
    def is_in_last_round(self) -> bool:
        return self.rounds is not None and self.round >= self.rounds

    @property
    def takes_newcomers(self) -> bool:
        return not self.is_over and (self.rounds is None or 2 * self.round < self.rounds)

    def latest_in_series(self) -> "Tournament":
        return (self.series.latest_event() if self.series else None) or self

    def count_players(self) -> int:
        return self.entries.exclude(state=Entry.State.REMOVED).count()

    def is_joinable(self, players: int) -> bool:
        return self.takes_newcomers and not self.door_closed and players < MAX_PLAYERS[self.kind]

    @property
    def counts_down_to(self) -> datetime | None:
        """The start, an arena's end, or the next round; None if no time is set for what is next."""
        if self.status == EventStatus.RUNNING:
            return self.ends_at if self.is_arena else self.pairs_at
        return None if self.is_over else self.starts_at


class Entry(models.Model):
    """A player in an event. The row and its points stay if the player is removed or deleted."""

    class State(models.TextChoices):
        ACTIVE = "active"
        PAUSED = "paused"
        # Paused for missing a first move.
        ABSENT = "absent"
        REMOVED = "removed"

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entries", db_index=False
    )
    player = models.ForeignKey(Player, models.PROTECT, related_name="tournament_entries")
    nickname = models.CharField(max_length=MAX_NICKNAME_LENGTH, blank=True)
    state = models.CharField(max_length=7, choices=State, default=State.ACTIVE)
    joined_at = models.DateTimeField(default=timezone.now)
    # From when an arena may pair the player: they have joined, returned, or rested after a game.
    ready_at = models.DateTimeField(default=timezone.now)
    # For the season's table: set once a series' event has finished, if the player was paired.
    points = models.FloatField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        verbose_name = _("participant")
        verbose_name_plural = _("participants")
        constraints = [
            models.UniqueConstraint(name="one_entry_per_player", fields=["tournament", "player"])
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.nickname or self.player.display_name

    @property
    def is_paused(self) -> bool:
        return self.state in (Entry.State.PAUSED, Entry.State.ABSENT)

    @property
    def is_removed(self) -> bool:
        return self.state == Entry.State.REMOVED

    @property
    def is_out(self) -> bool:
        """Removed, or the account is closed. The entry keeps its row, and has no place."""
        is_closed = not self.player.is_active and self.player.kind != Player.Kind.DELETED
        return self.is_removed or is_closed


class ReturnCodeQuerySet(models.QuerySet["ReturnCode"]):
    def valid(self) -> "ReturnCodeQuerySet":
        unexpired = self.filter(expires_at__gt=timezone.now(), entry__player__is_active=True)
        return unexpired.exclude(entry__state=Entry.State.REMOVED)


class ReturnCode(models.Model):
    """A one-time code that transfers an entry of a private event to whoever types it."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="+")
    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    expires_at = models.DateTimeField()

    objects = ReturnCodeQuerySet.as_manager()

    def __str__(self) -> str:
        return str(self.entry)


class PairingQuerySet(models.QuerySet["Pairing"]):
    def unstarted(self) -> "PairingQuerySet":
        return self.filter(game=None, o__isnull=False, forfeited_by="")

    def unfinished(self) -> "PairingQuerySet":
        return self.filter(game__ended_at=None, o__isnull=False, forfeited_by="")


class Pairing(models.Model):
    """Two entries and their game. A bye has no `o`."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="pairings", db_index=False
    )
    round = models.PositiveSmallIntegerField(default=0, help_text="0 in an arena.")
    x = models.ForeignKey(Entry, models.RESTRICT, related_name="pairings_as_x")
    o = models.ForeignKey(
        Entry, models.RESTRICT, null=True, blank=True, related_name="pairings_as_o"
    )
    # A round is stored whole, and its games are then started one by one.
    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True, related_name="+")
    forfeited_by = models.CharField(
        max_length=2,
        choices=[*MARKS, (BOTH_SIDES, "Both")],
        blank=True,
        help_text="Who could not be seated at all.",
    )

    objects = PairingQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(name="pairing_by_round", fields=["tournament", "round"])]
        constraints = [
            models.CheckConstraint(name="pairing_of_two", condition=~Q(x=F("o"))),
            models.UniqueConstraint(
                name="one_x_per_round", fields=["x", "round"], condition=Q(round__gt=0)
            ),
            models.UniqueConstraint(
                name="one_o_per_round", fields=["o", "round"], condition=Q(round__gt=0)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.x} – {self.o}" if self.o else str(self.x)

    @property
    def entry_to_move(self) -> Entry | None:
        return self.o if self.game and self.game.ply % 2 else self.x
