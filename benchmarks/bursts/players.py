"""People at a board, who note how long they thought and how long each move took."""

import asyncio
import random
import re
import time

from benchmarks.bursts.browser import Browser, PageSocket
from benchmarks.live.stage import Table
from tests.support.servers import Kletka

CLOCK = "10+0"
CLOCK_SECONDS = 600


class Seat:
    """Thinks only while the board is live, and takes `pace` seconds a move on average."""

    def __init__(self, site: Kletka, table: Table, side: int, pace: float) -> None:
        self.table, self.side, self._pace = table, side, pace
        self.browser = Browser(site, table.sessions[side])
        self.socket = PageSocket(
            self.browser, f"/ws/games/{table.game_id}/", self._on_message, self._lose
        )
        self.is_live = asyncio.Event()
        self.ply = -1
        # By ply: the seconds in which this player could have moved, and had not yet.
        self.thought: dict[int, float] = {}
        # From a click to the answer, or to the loss of the socket.
        self.waits: list[float] = []
        self._thinking_since: float | None = None
        self._sent_at: float | None = None
        self._turn: asyncio.Task[None] | None = None

    @property
    def longest_wait(self) -> float:
        unanswered = time.monotonic() - self._sent_at if self._sent_at else 0
        return max([unanswered, *self.waits])

    async def open_page(self) -> None:
        await self.browser.get(f"/games/{self.table.game_id}/")
        await self.socket.stay_connected()

    def _on_message(self, html: str) -> None:
        if html.lstrip().startswith('<div id="notice"'):
            self._stop_waiting()  # A refusal is an answer too.
        board = re.search(r'id="board"[^>]* data-ply="(\d+)"', html)
        if not board or (int(board[1]) == self.ply and self.is_live.is_set()):
            return
        self.ply = int(board[1])
        self.is_live.set()
        self._stop_waiting()
        if self.ply % 2 == self.side and self.ply < len(self.table.script):
            self._thinking_since = time.monotonic()
            self._turn = asyncio.create_task(self._move())

    def _lose(self) -> None:
        self.is_live.clear()
        self._stop_thinking()
        if self._turn:
            self._turn.cancel()
        self._stop_waiting()

    async def _move(self) -> None:
        await asyncio.sleep(self._pace * random.uniform(0.5, 1.5))
        self._stop_thinking()
        self._sent_at = time.monotonic()
        await self.socket.send(action="move", move=self.table.script[self.ply], ply=str(self.ply))

    def _stop_waiting(self) -> None:
        if self._sent_at:
            self.waits.append(time.monotonic() - self._sent_at)
            self._sent_at = None

    def _stop_thinking(self) -> None:
        if self._thinking_since:
            seconds = time.monotonic() - self._thinking_since
            self.thought[self.ply] = self.thought.get(self.ply, 0) + seconds
            self._thinking_since = None


def seats_at(site: Kletka, tables: list[Table], pace: float) -> list[Seat]:
    return [Seat(site, table, side, pace) for table in tables for side in (0, 1)]


def clock_lost(seat: Seat) -> float:
    """What the stored moves took off this player's clock, beyond their own thinking."""
    from games.models import Move

    clocks = Move.objects.filter(game=seat.table.game_id).values_list("ply", "time_left")
    before, lost = CLOCK_SECONDS * 1000, 0.0
    for ply, left in clocks:
        if ply % 2 == seat.side:
            # A move that cost less than its thinking, as a first one does, makes up for no other.
            lost += max(0, (before - left) / 1000 - seat.thought.get(ply, 0))
            before = left
    return lost
