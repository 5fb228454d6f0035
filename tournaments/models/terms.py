"""What an organiser chooses for an event, and a series keeps for its next one."""

from typing import Any

from django.db import models
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models import Terms
from games.models.choices import rule_choices
from games.rules.clock import TimeControl

ID_PATTERN = "[0-9A-Za-z]{8}"
MAX_NAME_LENGTH = 60
MAX_NICKNAME_LENGTH = 20
MIN_ROUNDS, DEFAULT_ROUNDS, MAX_ROUNDS = 3, 5, 15


class Kind(models.TextChoices):
    ARENA = "arena", _("Arena")
    SWISS = "swiss", _("Swiss")


class EventStatus(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


OPEN = [EventStatus.WAITING, EventStatus.RUNNING]


def new_tournament_id() -> str:
    # Random, because the address of a private event is its invitation.
    return get_random_string(8)


class EventTerms(models.Model):
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, blank=True)
    kind = models.CharField(_("kind"), max_length=5, choices=Kind)
    second_organiser = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+"
    )
    private = models.BooleanField(default=False)
    accounts_only = models.BooleanField(
        default=False, help_text="A private event whose players go by their accounts' names."
    )
    rules = models.CharField(max_length=20, choices=rule_choices)
    clock = models.CharField(max_length=16, blank=True, help_text="3+2, 3d, or empty for none.")
    rated = models.BooleanField(default=False)
    by_lot = models.BooleanField(default=False, help_text="Games begin with a drawn opening.")
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    rounds = models.PositiveSmallIntegerField(null=True, blank=True)

    # The field is each subclass's own.
    organiser_id: int | None

    class Meta:
        abstract = True

    @property
    def title(self) -> str:
        # Only the site's own arenas have no name.
        return self.name or str(_("Daily arena"))

    @property
    def terms(self) -> Terms:
        return Terms(self.rules, self.clock, self.rated)

    @property
    def is_arena(self) -> bool:
        return self.kind == Kind.ARENA

    @property
    def has_nicknames(self) -> bool:
        return self.private and not self.accounts_only

    @property
    def needs_account(self) -> bool:
        return self.rated or self.accounts_only

    @property
    def has_live_clock(self) -> bool:
        return bool(self.clock) and TimeControl.parse(self.clock).is_live

    @property
    def days_a_move(self) -> int:
        return TimeControl.parse(self.clock).days if self.clock else 0

    def is_organised_by(self, player_id: int) -> bool:
        return player_id in (self.organiser_id, self.second_organiser_id)

    def copy_terms(self) -> dict[str, Any]:
        """The values of the fields above, as arguments for another event or series."""
        return {field.attname: getattr(self, field.attname) for field in EventTerms._meta.fields}

    def set_terms(self, terms: dict[str, Any]) -> None:
        for name, value in terms.items():
            setattr(self, name, value)
