"""What an event adds to other apps' pages: a banner, and a link on each of its games."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.models import Player
from core.exists import row_exists
from games.board.fragments import current_language, fragment
from games.models import Game
from games.play.display import event_link
from tournaments.models import ORIGIN, Entry, EventStatus
from tournaments.queries import live, members


def render_banner(player: Player, viewed_game_id: str = "", **kwargs: object) -> SafeString:
    if context := banner_context(player, viewed_game_id):
        return render_to_string("tournaments/banner.html", context)
    return fragment("tournaments/banner.html", current_language())


def banner_context(player: Player, viewed_game_id: str = "") -> dict[str, object]:
    # This runs on every page, and most players have never entered an event.
    if not row_exists(Entry, player_id=player.id):
        return {}
    entry = live.open_entry(player.id)
    is_running = entry is not None and entry.tournament.status == EventStatus.RUNNING
    # The viewed game may still be running after its event has ended.
    game_id = live.running_game_id(player.id) if is_running or viewed_game_id else None
    if entry and is_running and not game_id:
        game_id = live.game_without_clock(entry)
    context: dict[str, object] = {"is_in_play": bool(game_id or (entry and not entry.is_paused))}
    if not viewed_game_id:
        offered = None if entry or game_id else members.event_to_offer(player.id)
        return context | {"entry": entry, "game_id": game_id, "offered": offered}
    # A game's page has room only for urgent messages.
    if game_id and game_id != viewed_game_id:
        return context | {"game_id": game_id}
    if entry and entry.tournament.is_arena and live.is_in_game(entry, viewed_game_id):
        return context | {"entry": entry, "is_at_own_arena": True}
    pairing = live.pairing_of(game_id) if game_id else None
    return context | {"played_in": pairing and pairing.tournament}


def event_link_of(game: Game, **kwargs: object) -> event_link.EventLink | None:
    if game.origin != ORIGIN or (pairing := live.pairing_of(game.id)) is None:
        return None
    line = render_to_string("tournaments/game_line.html", {"pairing": pairing})
    return event_link.EventLink(pairing.tournament.get_absolute_url(), line)
