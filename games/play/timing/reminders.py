"""Mail to players who asked for it, before a clock of days runs out."""

from datetime import timedelta

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import mail, unsubscribing
from accounts.models import Player
from core.faults import log_and_continue
from games.board.labels import plain_name
from games.models import Game, Status
from games.models.game_managers import clock_is_in_days

NOTICE = timedelta(hours=12)
CHOICE = "wants_reminders"


def send_due() -> None:
    due = Game.with_private.filter(
        clock_is_in_days(), status=Status.PLAYING, deadline__lte=timezone.now() + NOTICE
    )
    for game in due.select_related("x", "o").order_by("deadline"):
        mover, opponent = (game.o, game.x) if game.ply % 2 else (game.x, game.o)
        if not (mover and opponent and mover.wants_reminders) or game.reminded_at_ply == game.ply:
            continue
        with log_and_continue("send a reminder of game", game.id):
            if _remind(game, mover, opponent) is mail.Delivery.UNREACHABLE:
                return


def _remind(game: Game, mover: Player, opponent: Player) -> mail.Delivery | None:
    shown = game.nicknames.get(opponent.id, opponent)

    def compose() -> tuple[str, str]:
        subject = _("Your move against %(name)s") % {"name": plain_name(shown)}
        context = {
            "game": game,
            "opponent": shown,
            "site_url": settings.SITE_URL,
            "unsubscribe_url": unsubscribing.link(mover, CHOICE),
        }
        return subject, render_to_string("games/play/reminder.txt", context)

    row = Game.with_private.filter(pk=game.pk)
    # The player may have moved while the mail before theirs was being sent.
    unsent = row.filter(version=game.version).exclude(reminded_at_ply=game.ply)
    return mail.send_once(
        mover,
        compose,
        claim=lambda: unsent.update(reminded_at_ply=game.ply),
        release=lambda: row.filter(reminded_at_ply=game.ply).update(reminded_at_ply=None),
        headers=unsubscribing.headers(mover, CHOICE),
    )
