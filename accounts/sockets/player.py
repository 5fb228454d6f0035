"""The socket of a page. It knows who is reading, and speaks HTML in their language."""

from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import QueryDict
from django.utils import translation

from accounts.carry_over import LOGGED_IN
from accounts.models import Player
from accounts.notices import by_push, services
from accounts.sockets.identity import Identity
from core.concurrency.executors import socket_executor
from core.languages import known_language, language_from
from core.publishing import player_topic
from core.refusals import DATABASE_DOWN, Refusal
from core.sockets.base import REFUSED, Socket
from core.sockets.fragments import render_notice

PONG = '<span id="pong"></span>'


class PlayerSocket(Socket):
    """Answers heartbeats, and passes on what `core.publishing` has for its player."""

    async def connect(self) -> None:
        self.language = _language_of(self.scope)
        await super().connect()

    def identify(self) -> int | None:
        self.identity = Identity(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        return self.identity.player_id

    def player(self) -> Player:
        """Whoever opened the socket, or a refusal if they have logged out. It asks the database."""
        return self.identity.player()

    async def open(self) -> None:
        if self.player_id:
            self.listen(player_topic(self.player_id), self._on_message)

    async def handle(self, action: str, message: dict[str, Any]) -> None:
        if action == "ping":
            await self.send(PONG)
        elif action == "seen":
            await socket_executor.run(self._mark_seen, str(message.get("page")))
        else:
            await super().handle(action, message)

    async def send_keepalive(self) -> None:
        await self.send(PONG)

    async def refuse(self, refusal: Refusal) -> None:
        with translation.override(self.language):
            html = render_notice(refusal.message, refusal.code)
        await self.send(html)

    def nudged(self, subject: str) -> None:
        """Something of the player's has changed; with no subject, anything may have."""

    async def show(self, render: Callable[[Player], str]) -> None:
        """Send what `render` draws in a database thread. A logged-out tab is told nothing more."""

        def render_for_player() -> str:
            with translation.override(self.language):
                return render(self.player())

        with suppress(Refusal, *DATABASE_DOWN):
            await self.send_rendered(socket_executor, render_for_player, subject=render)

    def _mark_seen(self, page: str) -> None:
        """The player is looking at this page, so its notices count as read."""
        player = self.player()
        by_push.mark_seen(player)
        services.bell_of(player, page, opening=True)

    async def _on_message(self, subject: str) -> None:
        if subject == LOGGED_IN:
            # A guest's cookie must not open the account. The page connects again with the new one.
            await self.close(REFUSED + HTTPStatus.UNAUTHORIZED)
        else:
            self.nudged(subject)


def _language_of(scope: dict[str, Any]) -> str:
    """That of the page, which names it in the socket's address; else the browser's."""
    if named := known_language(QueryDict(scope["query_string"][:100]).get("lang")):
        return named
    accepted = dict(scope["headers"]).get(b"accept-language", b"")
    return language_from(scope["cookies"], accepted.decode("latin-1"))
