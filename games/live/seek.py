"""The socket of the page on which a player waits to be paired."""

from typing import Any

from django.urls import reverse

from games.display.notices import render_redirect
from games.live.background import visits
from games.live.pages import PageSocket
from games.services import seeks


class SeekSocket(PageSocket):
    async def handle(self, action: str, message: dict[str, Any]) -> None:
        await super().handle(action, message)
        if redirect := await visits.run(self._keep_seeking):
            await self.send(redirect)

    async def closed(self) -> None:
        if self.player_id:
            await visits.run(seeks.pause, self.player_id)

    def render_inbox(self) -> str:
        return self._keep_seeking() or super().render_inbox()

    def _keep_seeking(self) -> str | None:
        """Renew the seek; once there is nothing to wait for, say where to go."""
        wish = seeks.keep(self.identity.player().id)
        if wish is None:
            return render_redirect(reverse("home"))
        return render_redirect(reverse("game", args=[wish.game_id])) if wish.game_id else None
