from django.db import models

from accounts.models import Player
from games.models.game import Game, rule_choices


class Seek(models.Model):
    """A player's wish to be paired. It is a lease, kept alive for as long as they wait."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="seek")
    rules = models.CharField(max_length=20, choices=rule_choices)
    clock = models.CharField(max_length=16, blank=True)
    rated = models.BooleanField()
    accepts_bots = models.BooleanField(default=False)
    rating = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    # Set on pairing, for the waiting page to find.
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.rules} {self.clock}"
