"""Stopping a kind of mail by one click and without logging in, as in RFC 8058."""

from django.conf import settings
from django.core import signing
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player

# Each is a column of `Player`.
CHOICES = {
    "wants_turn_mail": _("Stop the emails that say it is your turn?"),
    "wants_reminders": _("Stop the emails that say your time is running out?"),
}


def link(player: Player, choice: str) -> str:
    token = signing.Signer(salt="unsubscribe").sign(f"{player.id}.{choice}")
    # In the query, which the access log leaves out.
    return settings.SITE_URL + reverse("unsubscribe", query={"token": token})


def headers(player: Player, choice: str) -> dict[str, str]:
    return {
        "List-Unsubscribe": f"<{link(player, choice)}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }


def read(token: str) -> tuple[int, str]:
    """The player's id and the choice. Raises `BadSignature`."""
    player_id, choice = signing.Signer(salt="unsubscribe").unsign(token).split(".")
    return int(player_id), choice


def unsubscribe(player_id: int, choice: str) -> None:
    Player.objects.filter(pk=player_id).update(**{choice: False})
