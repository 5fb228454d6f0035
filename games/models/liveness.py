from django.db import models

from accounts.models import Player
from games.models.game import Game


class Presence(models.Model):
    """A lease that says a player has a game open: one for each socket, one for page requests."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="presences", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    connection = models.CharField(max_length=32, db_index=True)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_lease_per_connection", fields=["game", "player", "connection"]
            )
        ]

    def __str__(self) -> str:
        return self.connection


class Bookmark(models.Model):
    """How far a program's socket has told it the news. The next one goes on from there."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    told_until = models.DateTimeField()

    def __str__(self) -> str:
        return self.told_until.isoformat()


class Pulse(models.Model):
    """The one row that says when the site was last known to be up."""

    stamped_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.stamped_at.isoformat()
