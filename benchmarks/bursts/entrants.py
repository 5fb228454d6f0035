"""The players of a tournament, who go from its page to each game and back."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from random import Random

from django.db import Error, connection

from benchmarks.bursts.browser import RETRY_EVERY, Browser, PageSocket
from benchmarks.bursts.players import CLOCK, Seat
from benchmarks.live.stage import Table, new_session, random_game
from tests.support.servers import Kletka

LOOK_EVERY = 0.25


class Event:
    """A rated tournament of new accounts. Make it outside the event loop."""

    def __init__(self, site: Kletka, players: int, **terms: object) -> None:
        from accounts.models import Player
        from tournaments.services import creating, entries

        self.site, self.size = site, players
        organiser_id, self._organisers_session = new_session()
        organiser = Player.objects.get(pk=organiser_id)
        self.id = creating.create(by=organiser, name="Cup", clock=CLOCK, rated=True, **terms).id
        self.path = f"/tournaments/{self.id}/"
        self._sessions = dict(new_session() for _ in range(players))
        for player in Player.objects.filter(pk__in=self._sessions):
            entries.join(self.id, by=player)
        self.seats: list[Seat] = []
        self.pages_open: set[int] = set()
        self.is_over = False
        self.games_running = 0
        self._playing: dict[int, tuple[str, int]] = {}
        self._tables: dict[str, Table] = {}

    async def organise(self, step: str) -> None:
        page = await Browser(self.site, self._organisers_session).post(f"{self.path}{step}/")
        assert page.status == 200, f"{step} was answered with {page.status}"

    async def attend(self, seat_at: Callable[[Table, int], Seat], *, apart: float = 0) -> None:
        """Runs until it is cancelled. The players arrive so many seconds `apart`."""
        async with asyncio.TaskGroup() as tabs:
            for player_id in self._sessions:
                tabs.create_task(self._take_part(player_id, seat_at))
                await asyncio.sleep(apart)
            while True:
                with suppress(Error):
                    self._playing = await asyncio.to_thread(self._who_is_playing)
                await asyncio.sleep(LOOK_EVERY)

    async def _take_part(self, player_id: int, seat_at: Callable[[Table, int], Seat]) -> None:
        browser, told = Browser(self.site, self._sessions[player_id]), set()

        def hear(html: str) -> None:
            self.pages_open.add(player_id)
            told.update(re.findall(r"/games/(\w{8})/", html))

        def own_game() -> str:
            return self._playing.get(player_id, ("", 0))[0]

        while True:
            await _load(browser, self.path)
            page = PageSocket(browser, f"/ws{self.path}1/", hear)
            await _stay(page, until=lambda: own_game() in told)
            if place := self._playing.get(player_id):
                game_id, side = place
                self.seats.append(seat := seat_at(self._tables[game_id], side))
                await _load(seat.browser, f"/games/{game_id}/")
                await _stay(seat.socket, until=lambda game_id=game_id: own_game() != game_id)

    def _who_is_playing(self) -> dict[int, tuple[str, int]]:
        """Each one's game and side."""
        from games.models import Game
        from tournaments.models import Pairing, Tournament

        try:
            is_over = Tournament.objects.get(pk=self.id).is_over
            paired = Pairing.objects.filter(tournament=self.id).values("game")
            games = list(Game.objects.filter(pk__in=paired, ended_at=None))
        finally:
            connection.close()  # A fault may break it.
        for game in games:
            if game.id not in self._tables:
                script = random_game(Random(game.id), game.rules, game.moves)
                sessions = self._sessions[game.x_id], self._sessions[game.o_id]
                self._tables[game.id] = Table(game.id, sessions, script)
        self.is_over, self.games_running = is_over, len(games)
        return {
            each: (game.id, side) for game in games for side, each in enumerate(game.player_ids)
        }


async def _stay(socket: PageSocket, until: Callable[[], bool]) -> None:
    connected = asyncio.create_task(socket.stay_connected())
    try:
        while not until():
            await asyncio.sleep(LOOK_EVERY)
    finally:
        connected.cancel()


async def _load(browser: Browser, path: str) -> None:
    while True:
        with suppress(OSError, EOFError):
            if (await browser.get(path)).status == 200:
                return
        await asyncio.sleep(RETRY_EVERY)
