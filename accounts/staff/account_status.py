"""Changes to what an account is: closed, open again, or a bot."""

from django.db import transaction

from accounts import signals
from accounts.models import Player


def close(player: Player) -> bool:
    """Shut a player out of every page, socket and token. Returns whether they were open."""
    return _set_active(player, False)


def reopen(player: Player) -> bool:
    """Undo `close`. Returns whether there was anything to undo."""
    return _set_active(player, True)


@transaction.atomic
def declare_bot(player: Player) -> None:
    """Make an account a bot's for good. Raises `ValidationError` if `games` objects."""
    # The update comes first, to hold the row while the receivers look for rated games.
    if Player.objects.filter(pk=player.pk, kind=Player.Kind.ACCOUNT).update(kind=Player.Kind.BOT):
        signals.declaring_bot.send(Player, player=player)
        player.kind = Player.Kind.BOT


@transaction.atomic
def _set_active(player: Player, is_active: bool) -> bool:
    closable = Player.objects.exclude(kind__in=[Player.Kind.COMPUTER, Player.Kind.DELETED])
    if not closable.filter(pk=player.pk, is_active=not is_active).update(is_active=is_active):
        return False
    player.is_active = is_active
    signal = signals.account_reopened if is_active else signals.account_closed
    signal.send(Player, player=player)
    return True
