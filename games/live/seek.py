"""The socket of the page on which a player waits to be paired."""

import asyncio
from contextlib import suppress

from django.urls import reverse

from games.display.notices import render_redirect
from games.live.background import repeat, spawn, visits
from games.live.pages import PageSocket
from games.services import seeks
from games.services.refusals import Refusal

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

    def render_inbox(self) -> str:
        return self._keep_seeking() or super().render_inbox()

    async def _renew(self) -> None:
        # The seek of a tab that has been logged out is left to lapse.
        with suppress(Refusal):
            if redirect := await visits.run(self._keep_seeking):
                await self.send(redirect)

    def _keep_seeking(self) -> str | None:
        """Renew the seek; once there is nothing to wait for, say where to go."""
        wish = seeks.keep(self.identity.player().id)
        if wish is None:
            return render_redirect(reverse("home"))
        return render_redirect(reverse("game", args=[wish.game_id])) if wish.game_id else None
