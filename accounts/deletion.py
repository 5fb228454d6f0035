"""Deleting an account. Its row stays, without the person, so that its games stay too."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from accounts import names
from accounts.models import Player


@transaction.atomic
def anonymise(player: Player) -> None:
    """Remove all that names the player or lets anyone act as them, and free the name.

    Reports stay, or a cheat could wipe the complaints while the games still count.
    """
    player.kind = Player.Kind.DELETED
    player.username = names.reserved_name(Player.Kind.DELETED, player.pk)
    player.email = ""
    player.last_login = None
    player.is_active = player.is_staff = player.is_superuser = False
    player.confirm_moves = player.wants_reminders = False
    # Sessions are signed with the password's hash, so this ends them all.
    player.set_unusable_password()
    player.save()

    EmailAddress.objects.filter(user=player).delete()
    Authenticator.objects.filter(user=player).delete()
    player.api_tokens.all().delete()
    player.blocks_made.all().delete()
    player.blocks_received.all().delete()
    player.groups.clear()
    player.user_permissions.clear()
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(Player), object_id=str(player.pk)
    ).update(object_repr=player.username)
