import os
import secrets
from datetime import timedelta

from django.db import models

from accounts.models import Player
from games.models.game import Game

# Heartbeats come five times a second. With one more tick to notice, this keeps a loss under 1 s.
LONGEST_SILENCE = timedelta(seconds=0.75)
# In place of a lease's connection: its player has no socket, and loads pages.
REQUESTS = "requests"
# In place of a lease's process: that has died, and the player is expected back.
AWAITED = "awaited"

_RUN = secrets.token_hex(8)


def this_process() -> str:
    return f"{_RUN}.{os.getpid()}"


class Presence(models.Model):
    """A lease that says a player has a game open: one for each socket, one for page requests."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="presences", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    connection = models.CharField(max_length=32, db_index=True)
    # Empty once the player has closed the connection themselves.
    process = models.CharField(max_length=32, blank=True, default=this_process)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_lease_per_connection", fields=["game", "player", "connection"]
            )
        ]

    def __str__(self) -> str:
        return self.connection


class EventCursor(models.Model):
    """The time up to which an API socket has sent its events. The next one resumes there."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    sent_until = models.DateTimeField()

    def __str__(self) -> str:
        return self.sent_until.isoformat()


class Process(models.Model):
    """A server process, for as long as it keeps recording heartbeats."""

    id = models.CharField(primary_key=True, max_length=32)
    stamped_at = models.DateTimeField()
    # Every move that reached it before this time has been answered.
    answered_until = models.DateTimeField()

    class Meta:
        verbose_name_plural = "processes"

    def __str__(self) -> str:
        return self.id


class Pulse(models.Model):
    """The one row that says when the site was last known to be up."""

    stamped_at = models.DateTimeField()
    # While the site sleeps it records no heartbeats. It will be awake by this time.
    asleep_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.stamped_at.isoformat()
