"""The players of a tournament, who go from its page to each game and back."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from random import Random

from django.db import Error, connection

from benchmarks.bursts.browser import RETRY_EVERY, Browser, PageSocket
from benchmarks.bursts.players import CLOCK, Seat
from benchmarks.live.stage import Table, new_session, random_game
from tests.support.servers import Kletka

LOOK_EVERY = 0.5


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
        self._tables: dict[str, Table] = {}

    async def organise(self, step: str) -> None:
        page = await Browser(self.site, self._organisers_session).post(f"{self.path}{step}/")
        assert page.status == 200, f"{step} was answered with {page.status}"

    async def attend(self, seat_at: Callable[[Table, int], Seat]) -> None:
        """Runs until it is cancelled. The database says who is paired, in place of the page."""
        places: dict[int, tuple[str, asyncio.Task[None]]] = {}
        async with asyncio.TaskGroup() as tabs:
            while True:
                with suppress(Error):
                    playing = await asyncio.to_thread(self._who_is_playing)
                    for player_id in self._sessions:
                        game_id, side = playing.get(player_id, ("", 0))
                        if player_id in places and places[player_id][0] == game_id:
                            continue
                        if player_id in places:
                            places[player_id][1].cancel()
                        if game_id:
                            self.seats.append(seat_at(self._tables[game_id], side))
                        visit = self._play(self.seats[-1]) if game_id else self._wait(player_id)
                        places[player_id] = game_id, tabs.create_task(visit)
                await asyncio.sleep(LOOK_EVERY)

    async def _wait(self, player_id: int) -> None:
        browser = Browser(self.site, self._sessions[player_id])
        await _load(browser, self.path)
        socket = PageSocket(browser, f"/ws{self.path}1/", lambda _: self.pages_open.add(player_id))
        await socket.stay_connected()

    async def _play(self, seat: Seat) -> None:
        await _load(seat.browser, f"/games/{seat.table.game_id}/")
        await seat.socket.stay_connected()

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


async def _load(browser: Browser, path: str) -> None:
    while True:
        with suppress(OSError, EOFError):
            if (await browser.get(path)).status == 200:
                return
        await asyncio.sleep(RETRY_EVERY)
