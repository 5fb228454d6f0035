from django.db import transaction

from accounts.deletion import anonymise
from accounts.models import Player
from games.services import moderation


@transaction.atomic
def delete_account(player: Player) -> None:
    """The player's games stay, for their opponents' sake, but without the name."""
    # First, so that what the opponents' screens are sent has no name in it either.
    anonymise(player)
    moderation.withdraw_from_play(player)
    player.imports.all().delete()
