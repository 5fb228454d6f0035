from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from games.models.rating import Rating, RatingChange


class FlagQuerySet(models.QuerySet["FarmingFlag"]):
    def open(self) -> "FlagQuerySet":
        return self.filter(state=FarmingFlag.State.OPEN)


class FarmingFlag(models.Model):
    """A rating that looks farmed. While the flag is open, the rating is not `established`."""

    class State(models.TextChoices):
        OPEN = "open", pgettext_lazy("flag or report", "Open")
        CLEARED = "cleared", _("Cleared")
        VOIDED = "voided", _("Games voided")

    rating = models.ForeignKey(Rating, models.CASCADE, related_name="flags")
    # The games in question. A key to `Game` would wait for its lock while holding the rating's.
    changes = models.ManyToManyField(RatingChange, related_name="flags")
    state = models.CharField(_("state"), max_length=8, choices=State, default=State.OPEN)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    # No game that ended by then counts towards another flag.
    decided_at = models.DateTimeField(null=True, blank=True)

    objects = FlagQuerySet.as_manager()

    class Meta:
        verbose_name = _("farming flag")
        verbose_name_plural = _("farming flags")
        constraints = [
            models.UniqueConstraint(
                name="one_open_flag_per_rating", fields=["rating"], condition=Q(state="open")
            ),
            models.CheckConstraint(
                name="flag_is_open_until_decided",
                condition=Q(state="open", decided_at=None)
                | (~Q(state="open") & Q(decided_at__isnull=False)),
            ),
        ]

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def player(self) -> Player:
        return self.rating.player

    @property
    def is_open(self) -> bool:
        return self.state == FarmingFlag.State.OPEN
