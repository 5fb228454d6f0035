"""What happens to an account's games when it is closed, renamed or deleted."""

from contextlib import suppress
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from core.refusals import Refusal
from games.lobby import seeks
from games.models import Game, Status
from games.play.errors import GameOver
from games.play.services import endings
from games.play.starting import invitations, rematches

STILL_ON_SCREEN = timedelta(hours=1)


def withdraw_from_play(player: Player, **_signal: object) -> None:
    """Cancel the player's seek, invitations and offers, and resign their games."""
    seeks.cancel(player.id)
    waiting = Game.with_private.filter(Q(creator=player) | Q(invitee=player), status=Status.WAITING)
    for game in waiting:
        invitations.withdraw(game.id)
    for game in Game.with_private.of(player.id).filter(status=Status.PLAYING):
        with suppress(GameOver):
            endings.resign(game.id, by=player)
    offered = Game.with_private.of(player.id).exclude(rematch_offer="")
    for game in offered.filter(ended_at__gt=timezone.now() - STILL_ON_SCREEN):
        with suppress(Refusal):
            rematches.decline(game.id, by=player)
    # A long history can hold any number of older offers.
    offered.update(rematch_offer="", version=F("version") + 1)
    # So that their opponents' open pages drop the Rematch button.
    refresh_pages(player)


def on_declaring_bot(player: Player, **_signal: object) -> None:
    """A bot has no place on people's ladders, and meets only people who chose to meet one."""
    involved = Q(x=player) | Q(o=player) | Q(creator=player) | Q(invitee=player)
    if Game.with_private.filter(involved, status__in=[Status.WAITING, Status.PLAYING]).exists():
        raise ValidationError(_("Finish or cancel your games and challenges first."))
    seeks.cancel(player.id)


def refresh_pages(player: Player, **_signal: object) -> None:
    """Raise the version of the player's recent games, which makes open pages reload them."""
    on_screen = Q(status=Status.PLAYING) | Q(ended_at__gt=timezone.now() - STILL_ON_SCREEN)
    Game.with_private.of(player.id).filter(on_screen).update(version=F("version") + 1)
