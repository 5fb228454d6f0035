"""The sockets that pages open. Each keeps its player's seek alive."""

import asyncio
from contextlib import suppress
from typing import Any

from django.urls import reverse
from django.utils import translation
from django.utils.safestring import SafeString

from accounts.models import Player
from core.concurrency.executors import periodic_executor, socket_executor
from core.concurrency.tasks import spawn
from core.refusals import DATABASE_DOWN, Refusal
from core.sockets.fragments import render_redirect
from core.sockets.shared import SharedPart
from games.lobby import seeks, shared_parts
from games.lobby.display import page_after, render_offers, render_search_banner
from games.models import Seek
from games.play.display.inbox import page_of, render_notices
from games.play.sockets.game import GameSocket
from games.play.sockets.inbox import InboxSocket

# Seconds, by the server's clock: a browser slows the timers of a tab in the background.
RENEW_SEEK_EVERY = 2


class PageSocket(InboxSocket):
    is_seeking = False
    _renewing: asyncio.Task[None] | None = None

    async def closed(self) -> None:
        if self._renewing:
            self._renewing.cancel()
        if self.is_seeking and self.player_id:
            # Any other page of the player's takes the seek up again at its next renewal.
            await socket_executor.run(seeks.pause, self.player_id)

    def render_inbox(self, player: Player) -> str:
        return super().render_inbox(player) + self.render_search(player)

    def render_search(self, player: Player) -> str:
        seek = seeks.for_page(player, page_of(self.viewed_game_id))
        self.is_seeking = seek is not None and seek.game_id is None
        return render_search_banner(seek)

    def has_urgent_news(self, player_id: int) -> bool:
        """A seek expires unless it is renewed."""
        return Seek.objects.filter(player=player_id).exists() or super().has_urgent_news(player_id)

    async def on_session_ended(self) -> None:
        """In the middle of a search, another tab has logged out or changed the password."""
        await self.send(render_search_banner(None))

    async def send_inbox(self) -> None:
        await super().send_inbox()
        is_renewing = self._renewing and not self._renewing.done()
        if self.is_seeking and not is_renewing and not self.has_closed:
            self._renewing = spawn(self._renew_seek())

    async def _renew_seek(self) -> None:
        def renew() -> str:
            with translation.override(self.language):
                return self.render_search(self.player())

        while self.is_seeking:
            await asyncio.sleep(RENEW_SEEK_EVERY)
            try:
                with suppress(*DATABASE_DOWN):
                    await self.send(await socket_executor.run(renew))
            except Refusal:
                self.is_seeking = False
                await self.on_session_ended()


class GamePageSocket(GameSocket, PageSocket):
    """A player can go on seeking while they watch a game or play the computer."""


class SeekSocket(PageSocket):
    is_seeking = True

    def render_inbox(self, player: Player) -> str:
        html = self.render_search(player)
        return html + render_notices(player, "") if self.is_seeking else html

    def render_search(self, player: Player) -> str:
        """Renew the seek; once there is nothing to wait for, say where to go."""
        seek = seeks.renew(player.id)
        url = page_after(seek, player.id)
        self.is_seeking = url is None
        return render_offers(seek) if seek and not url else render_redirect(url or "")

    async def on_session_ended(self) -> None:
        # A new request carries the new cookie.
        await self.send(render_redirect(reverse("seek")))


class LobbySocket(PageSocket):
    """The home page's socket, which also gets the parts that everybody shares."""

    def __init__(self) -> None:
        super().__init__()
        self._sent: dict[str, SafeString] = {}

    async def open(self) -> None:
        max_age = shared_parts.max_age()
        shared_parts.sockets.add(self)
        await self.send_changed(
            await periodic_executor.run(
                shared_parts.render_all, self.language, self.player_id, max_age
            )
        )
        await super().open()

    async def closed(self) -> None:
        shared_parts.sockets.discard(self)
        await super().closed()

    async def send_changed(self, partials: dict[str, SafeString]) -> None:
        for name, html in partials.items():
            if html != self._sent.get(name):
                self._sent[name] = html
                await self.send(html)


async def refresh_waiting() -> None:
    await _refresh(shared_parts.waiting)


async def refresh_playing() -> None:
    await _refresh(shared_parts.featured)
    await _refresh(shared_parts.headcount)


async def _refresh(part: SharedPart[Any]) -> None:
    """Read the part once, and send each socket of this process what has changed."""
    if not (sockets := list(shared_parts.sockets)):
        return

    def render() -> list[dict[str, SafeString]]:
        version = part.get()
        return [shared_parts.render(part, version, s.language, s.player_id) for s in sockets]

    for socket, partials in zip(sockets, await periodic_executor.run(render), strict=True):
        await socket.send_changed(partials)
