"""Deleting an account. Its row is anonymised and kept, so that its games stay."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.db import transaction

from accounts import mail, names, signals
from accounts.models import PREFERENCES, OnlineLease, Player
from accounts.staff import staff_log


@transaction.atomic
def delete_account(player: Player) -> None:
    recipients = [row.email for row in EmailAddress.objects.filter(user=player)] + [player.email]
    transaction.on_commit(lambda: mail.delete_files_for(recipients), robust=True)
    if not player.is_active:
        signals.deleting_closed_account.send(Player, player=player)
    # First, so that what the receivers push to opponents' pages has no name in it.
    anonymise(player)
    signals.account_deleted.send(Player, player=player)


@transaction.atomic
def anonymise(player: Player) -> None:
    """Remove all that names the player or lets anyone act as them, and free the name.

    Reports stay, or a cheat could wipe the complaints while the games still count.
    """
    player.kind = Player.Kind.DELETED
    player.username = names.reserved_name(Player.Kind.DELETED, player.pk)
    player.email = ""
    player.last_login = None
    player.language = settings.LANGUAGE_CODE
    player.is_active = player.is_staff = player.is_superuser = False
    for name in PREFERENCES:
        setattr(player, name, False)
    player.wants_reminders = player.wants_turn_mail = False
    # Sessions are signed with the password's hash, so this ends them all.
    player.set_unusable_password()
    player.save()

    EmailAddress.objects.filter(user=player).delete()
    Authenticator.objects.filter(user=player).delete()
    player.api_tokens.all().delete()
    player.blocks_made.all().delete()
    player.blocks_received.all().delete()
    player.follows.all().delete()
    player.followers.all().delete()
    player.notices.all().delete()
    player.push_subscriptions.all().delete()
    OnlineLease.objects.filter(player=player).delete()
    player.groups.clear()
    player.user_permissions.clear()
    staff_log.erase_names(player)
