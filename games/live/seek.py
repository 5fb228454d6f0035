"""The socket of the page on which a player waits to be paired."""

import asyncio

from django.urls import reverse

from accounts.models import Player
from core.fragments import render_redirect
from core.lanes import visits
from core.refusals import Refusal
from core.tasks import repeat, spawn
from games.display.seek import page_after
from games.live.pages import PageSocket
from games.services import seeks

RENEW_EVERY = 2


class SeekSocket(PageSocket):
    _renewing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        await super().open()
        # By the server's clock: a browser slows the timers of a tab in the background.
        self._renewing = spawn(repeat(RENEW_EVERY, self._renew, "renew a seek"))

    async def closed(self) -> None:
        if self._renewing:
            self._renewing.cancel()
        if self.player_id:
            await visits.run(seeks.pause, self.player_id)

    def render_inbox(self, player: Player) -> str:
        return self._keep_seeking() or super().render_inbox(player)

    async def _renew(self) -> None:
        try:
            redirect = await visits.run(self._keep_seeking)
        except Refusal:
            # Another tab has logged out or signed up. A new request carries the new cookie.
            redirect = render_redirect(reverse("seek")) if self.player_id else None
        if redirect:
            await self.send(redirect)

    def _keep_seeking(self) -> str | None:
        """Renew the seek; once there is nothing to wait for, say where to go."""
        player_id = self.player().id
        url = page_after(seeks.keep(player_id), player_id)
        return render_redirect(url) if url else None
