"""The socket that any page can open."""

from django.template.loader import render_to_string

from accounts.live.sockets import PlayerSocket
from accounts.models import Player
from core.tasks import spawn
from games.queries.lobby import inbox_of


class PageSocket(PlayerSocket):
    """Tells the player of challenges, and of games that have begun."""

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
        news = inbox_of(player.id, self.viewed_game_id)
        return render_to_string("games/inbox.html", {"news": news})
