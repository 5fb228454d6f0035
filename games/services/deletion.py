"""This app's part in deleting an account."""

from accounts import deletion
from accounts.deletion import delete_account
from accounts.models import Player
from games.models import (
    Bookmark,
    FarmingFlag,
    ImportedGame,
    ImportJob,
    Nickname,
    Phrase,
    Presence,
    Seek,
)
from games.services import farming, imports, moderation

# `delete_account` was released under this module's name.
__all__ = ["delete_account", "register"]


def register() -> None:
    models = [Bookmark, FarmingFlag, ImportedGame, ImportJob, Nickname, Phrase, Presence, Seek]
    deletion.register(_erase, models=models)


def _erase(player: Player) -> None:
    """The player's games stay, for their opponents' sake."""
    # First, so that what is pushed to opponents has no name in it.
    player.nicknames.all().delete()
    moderation.withdraw_from_play(player)
    for model in Bookmark, Presence, Seek:
        model.objects.filter(player=player).delete()
    player.phrases.all().delete()
    imports.erase(player)
    farming.erase(player)
