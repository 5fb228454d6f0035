from datetime import datetime
from functools import cache
from urllib.parse import quote

import qrcode  # type: ignore[import-untyped]
from django import template
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from qrcode.image.svg import SvgPathImage  # type: ignore[import-untyped]

from accounts import names
from accounts.models import Player
from games.board import labels
from games.board.picture import render_picture
from games.browse.queries.players import WITH_PROFILE
from games.computer.levels import level_face
from games.lobby import seeks
from games.lobby.demo import render_demo
from games.lobby.display import search_context
from games.models import Game
from games.models.privacy import Nicknamed
from games.play.display.event_link import render_banners
from games.play.display.snapshot import SeatedPlayer
from games.play.queries import busy
from games.rules import Mark, Position
from games.rules.clock import milliseconds

register = template.Library()

register.filter(labels.cell_name)
register.filter(labels.clock_name)
register.filter(labels.plain_name)
register.filter(labels.points)
register.filter(labels.rules_name)
register.filter(labels.is_variant)
register.simple_tag(render_demo, name="demo_picture")
register.simple_tag(render_banners, name="banners")


@register.filter
def qr_code(link: str) -> SafeString:
    # Any mask scans, and trying all eight for the best is most of the work.
    image = qrcode.make(link, image_factory=SvgPathImage, mask_pattern=2)
    return SafeString(image.to_string(encoding="unicode"))


@register.filter
def day(moment: datetime | None) -> str:
    """The date in the reader's time zone. A script corrects it if the server did not know that."""
    if moment is None:
        return ""
    local = timezone.localtime(moment)
    html = '<time datetime="{}" data-format="date">{}</time>'
    return format_html(html, local.isoformat(), formats.date_format(local.date()))


@register.filter
def time_to_move(game: Game) -> str:
    """What is left of this turn, in a game of days."""
    if not (game.has_slow_clock and game.started_at and game.deadline):
        return ""
    now = game.charged_until(timezone.now())
    return labels.time_left(max(0, milliseconds(now, game.deadline)))


@register.filter
def ladder_name(ladder: str) -> str:
    return str(labels.LADDER_NAMES[ladder])


@register.filter
def short_ladder_name(ladder: str) -> str:
    return str(labels.SHORT_LADDER_NAMES[ladder])


@register.filter
def square_name(square: int | None) -> str:
    return str(labels.SQUARE_NAMES[square]) if square else ""


@register.filter
def other_mark(mark: str) -> str:
    return Mark(mark).other if mark in tuple(Mark) else ""


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "±0"


@register.simple_tag
def player_name(player: Player | Nicknamed | SeatedPlayer, link: bool = True) -> SafeString:
    """A player's name, with a bot's label or a level's face, and a link if they have a profile."""
    name = names.display_name(player.kind, player.username)
    if link and player.kind in WITH_PROFILE:
        html = format_html('<a class="player" href="{}/">{}</a>', _profiles() + quote(name), name)
    elif player.kind == Player.Kind.COMPUTER:
        face = level_face(names.number_in(player.username))
        html = format_html('<span class="player">{}{}</span>', face, name)
    else:
        html = format_html('<span class="player">{}</span>', name)
    if player.kind == Player.Kind.BOT:
        return format_html('{} <span class="badge">{}</span>', html, _("BOT"))
    return html


@register.simple_tag
def game_picture(game: Game) -> SafeString:
    position = Position.recorded(game.rules, game.moves) if game.is_over else game.position
    return render_picture(position, moves=game.moves, is_over=game.is_over)


@register.simple_tag
def running_game(player: Player | None, viewed_game_id: str) -> Game | None:
    return busy.clock_to_warn_of(player.id, viewed_game_id) if player else None


@register.simple_tag
def own_search(player: Player | None, page: str) -> dict[str, object]:
    return search_context(seeks.for_page(player, page) if player else None)


@cache
def _profiles() -> str:
    """Where a profile's address begins. `reverse` for each name was a third of a list's cost."""
    return reverse("players")
