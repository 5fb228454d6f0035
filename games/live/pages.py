"""The socket that any page can open. It speaks HTML, in its reader's language."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils import translation

from accounts.languages import language_from
from games import events
from games.display.notices import render_notice
from games.live.background import spawn, visits
from games.live.base import Socket
from games.live.identity import Identity
from games.queries.lobby import inbox_of
from games.services.refusals import DATABASE_DOWN, Refusal

PONG = '<span id="pong"></span>'


class PageSocket(Socket):
    """Answers heartbeats, and tells the player of challenges and of games that have begun."""

    viewed_game_id = ""

    async def connect(self) -> None:
        self.language = _language_of(self.scope)
        await super().connect()

    def identify(self) -> int | None:
        self.identity = Identity(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        return self.identity.player_id

    async def open(self) -> None:
        if self.player_id:
            await self.listen(events.inbox_topic(self.player_id), self.inbox_changed)
            await self._show_inbox()

    async def handle(self, action: str, message: dict[str, Any]) -> None:
        if action == "ping":
            await self.send(PONG)
        else:
            await super().handle(action, message)

    async def refuse(self, refusal: Refusal) -> None:
        with translation.override(self.language):
            html = render_notice(refusal.message, refusal.code)
        await self.send(html)

    async def inbox_changed(self, game_id: str) -> None:
        if not game_id or game_id != self.viewed_game_id:
            spawn(self._show_inbox())

    async def _show_inbox(self) -> None:
        # A tab that has been logged out is told nothing more.
        with suppress(Refusal, *DATABASE_DOWN):
            await self.send(await visits.run(self.render_inbox))

    def render_inbox(self) -> str:
        news = inbox_of(self.identity.player().id, self.viewed_game_id)
        with translation.override(self.language):
            return render_to_string("games/inbox.html", {"news": news})


def _language_of(scope: dict[str, Any]) -> str:
    """That of the page, which names it in the socket's address; else the browser's."""
    named = QueryDict(scope["query_string"][:100]).get("lang")
    if named in dict(settings.LANGUAGES):
        return str(named)
    accepted = dict(scope["headers"]).get(b"accept-language", b"")
    return language_from(scope["cookies"], accepted.decode("latin-1"))
