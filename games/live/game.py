"""The socket of a game's page, for its players and for anyone watching."""

import time
from functools import partial
from typing import Any

from django.utils import timezone

from accounts.models import Player
from core.lanes import plays
from games.display.game import render_push
from games.display.snapshot import Snapshot
from games.live.pages import PageSocket
from games.live.watches import Watch
from games.rules.clock import LAG_QUOTA
from games.services import moves, outages
from games.services.actions import ACTIONS, Action
from games.services.refusals import NotAPlayer

# The socket outlives the database. This tells the page to hold its clocks.
PONG_IN_OUTAGE = '<span id="pong" data-outage></span>'


class GameSocket(PageSocket):
    watch: Watch | None = None
    lag = 0
    _ponged_at: float | None = None

    async def open(self) -> None:
        self.viewed_game_id = self.scope["url_route"]["kwargs"]["game_id"]
        self.watch = Watch(self, self.viewed_game_id, self._show)
        await self.watch.begin()
        await super().open()

    async def closed(self) -> None:
        if self.watch:
            await self.watch.end()

    async def handle(self, action: str, message: dict[str, Any]) -> None:
        if action == "sync" and self.watch:
            await self.watch.refresh()
        elif action == "echo":
            self._measure_lag()
        elif action == "ping" and outages.is_under_way(timezone.now()):
            await self.send(PONG_IN_OUTAGE)
        else:
            await super().handle(action, message)
            if action == "ping":
                self._ponged_at = time.monotonic()

    def player(self) -> Player:
        if self.player_id is None:
            raise NotAPlayer
        return super().player()

    async def _show(self, snapshot: Snapshot) -> None:
        await self.send(render_push(snapshot, snapshot.side_of(self.player_id), self.language))

    def _measure_lag(self) -> None:
        """The page echoes each pong at once, so the time between them is a round trip."""
        if self._ponged_at is not None:
            sample = min(LAG_QUOTA, round((time.monotonic() - self._ponged_at) * 1000))
            self.lag = (self.lag + sample) // 2 if self.lag else sample
            self._ponged_at = None


def _move(socket: GameSocket, message: dict[str, Any]) -> None:
    move, ply = moves.read_move(message.get("move"), message.get("ply"))
    moves.play(socket.viewed_game_id, move, ply, by=socket.player(), lag=socket.lag)


def _act(action: Action, socket: GameSocket, message: dict[str, Any]) -> None:
    action(socket.viewed_game_id, by=socket.player())


def register_actions() -> None:
    GameSocket.register_action("move", _move, lane=plays)
    for name, action in ACTIONS.items():
        GameSocket.register_action(name, partial(_act, action), lane=plays)
