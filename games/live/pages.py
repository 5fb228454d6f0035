"""The socket that any page can open."""

from django.template.loader import render_to_string
from django.urls import reverse

from accounts.live.sockets import PlayerSocket
from accounts.models import Player
from accounts.notices.rows import bell_of
from core.tasks import spawn
from games.queries.notices import running_elsewhere


class PageSocket(PlayerSocket):
    """Keeps the bell up to date, and tells the player of a clock that is running."""

    viewed_game_id = ""

    async def open(self) -> None:
        await super().open()
        if self.player_id:
            # Not awaited: the socket reads no move until it has opened.
            spawn(self.show(self.render_inbox))

    def nudged(self, subject: str) -> None:
        if not subject or subject != self.viewed_game_id:
            spawn(self.show(self.render_inbox))

    def render_inbox(self, player: Player) -> str:
        page = reverse("game", args=[self.viewed_game_id]) if self.viewed_game_id else ""
        context = {
            "bell": bell_of(player, page),
            "running": running_elsewhere(player.id, self.viewed_game_id),
        }
        return "".join(render_to_string(f"site/{part}.html", context) for part in ("inbox", "bell"))
