from django.db import models
from django.urls import reverse

from accounts.models import Player
from games.models.game import RESULTS, rule_choices
from games.rules import Position, position_after


class ImportedGame(models.Model):
    """A game played elsewhere. Only its owner sees it, and its names are no players of ours."""

    owner = models.ForeignKey(Player, models.CASCADE, related_name="imports", db_index=False)
    # The same for all the games of one file, which their ids then keep in order.
    imported_at = models.DateTimeField()

    x_name = models.TextField(blank=True)
    o_name = models.TextField(blank=True)
    rules = models.CharField(max_length=20, choices=rule_choices)
    transcript = models.TextField(blank=True)
    result = models.CharField(max_length=4, choices=RESULTS, blank=True)
    other_tags = models.JSONField(default=dict, blank=True)

    # As far as this site goes: no more moves will come.
    is_over = True

    class Meta:
        ordering = ["-imported_at", "id"]
        indexes = [models.Index(name="imports_of_owner", fields=["owner", "-imported_at", "id"])]

    def __str__(self) -> str:
        return f"{self.x_name} – {self.o_name}"

    def get_absolute_url(self) -> str:
        return reverse("imported_game", args=[self.id])

    @property
    def moves(self) -> list[str]:
        return self.transcript.split()

    @property
    def position(self) -> Position:
        return position_after(self.rules, self.transcript)
