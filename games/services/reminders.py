"""Mail to players who asked for it, before a clock of days runs out."""

import logging
from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import Player
from games.display.labels import plain_name
from games.models import Game, Status
from games.rules import Mark

logger = logging.getLogger(__name__)

NOTICE = timedelta(hours=12)


def send_due() -> None:
    due = Game.objects.filter(
        status=Status.PLAYING, clock__endswith="d", deadline__lte=timezone.now() + NOTICE
    )
    for game in due.select_related("x", "o"):
        mover, opponent = (game.x, game.o) if game.position.turn is Mark.X else (game.o, game.x)
        if mover and opponent and mover.wants_reminders and mover.email:
            _remind_once(game, mover, opponent)


def _remind_once(game: Game, mover: Player, opponent: Player) -> None:
    row = Game.objects.filter(pk=game.pk)
    # Several processes find the same game; the one whose update lands sends the mail.
    if not row.exclude(reminded_at_ply=game.ply).update(reminded_at_ply=game.ply):
        return
    with translation.override(mover.language or settings.LANGUAGE_CODE):
        subject = _("Your move against %(name)s") % {"name": plain_name(opponent)}
        context = {"game": game, "opponent": opponent, "site_url": settings.SITE_URL}
        body = render_to_string("games/reminder.txt", context)
    try:
        send_mail(subject, body, None, [mover.email])
    except OSError as error:
        logger.warning("A reminder for game %s will be tried again: %s", game.id, error)
        row.update(reminded_at_ply=None)
