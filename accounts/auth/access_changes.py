"""Notifying a player that staff have changed their credentials or permissions."""

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import TextChoices
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts import mail, notices
from accounts.auth import addresses
from accounts.models import Player


class Change(TextChoices):
    PASSWORD = "password", _("The staff have changed your password.")
    RESET_LINK = "reset link", _("The staff have made a link to reset your password.")
    EMAIL = "email", _("The staff have changed your email address.")
    SECOND_FACTOR = "second factor", _("The staff have removed your two-factor log-in.")
    PERMISSIONS = "permissions", _("The staff have changed your permissions.")


def notify(player: Player, change: Change) -> None:
    """Call it in the change's transaction and before it, so that a replaced address is told."""
    notices.give(ACCESS_CHANGED, change, player.pk)
    # By mail too, since the player may no longer be able to log in and read the notice.
    if address := addresses.for_resets(player):
        with translation.override(player.language):
            entry = _entry(change)
        body = f"{entry.text}\n{entry.detail}\n\n{settings.SITE_URL}{entry.url}\n"
        transaction.on_commit(lambda: mail.deliver(EmailMessage(entry.text, body, to=[address])))


def _entry(change: str) -> notices.Entry:
    return notices.Entry(
        str(Change(change).label),
        reverse("settings"),
        str(_("If you did not ask for this, tell whoever runs the site.")),
        is_pinned=True,
    )


ACCESS_CHANGED = notices.register(
    notices.Kind(
        "access changed",
        lambda player, changes: {each: _entry(each) for each in changes},
        is_news=True,
    )
)
