from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models.game import Game


class Phrase(models.Model):
    """A set phrase said to an opponent. Only its key is stored, so it can be translated."""

    class Key(models.TextChoices):
        GOOD_LUCK = "good-luck", _("Good luck")
        GOOD_GAME = "good-game", _("Good game")
        THANKS = "thanks", _("Thanks")

    READERS = (Player.Kind.ACCOUNT, Player.Kind.GUEST)

    game = models.ForeignKey(Game, models.CASCADE, related_name="phrases", db_index=False)
    speaker = models.ForeignKey(Player, models.CASCADE, related_name="phrases")
    key = models.CharField(max_length=12, choices=Key)
    said_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="phrase_said_once", fields=["game", "speaker", "key"])
        ]

    def __str__(self) -> str:
        return self.key
