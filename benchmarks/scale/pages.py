"""The pages to measure, and what one request for each costs."""

import statistics
import time
from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.db.models import Count
from django.test import Client

from accounts.models import Player
from benchmarks.scale import generator
from core.paging import Cursor
from games.browse.queries.leaderboard import Leaderboard
from games.models import Game, Rating

REQUESTS = 3


class Site:
    """A generated SQLite database, browsed by the player who is last on the leaderboard."""

    def __init__(self, games: int, folder: Path) -> None:
        self._file = folder / f"{games}.sqlite3"
        self._open()
        call_command("migrate", verbosity=0)
        if not Game.objects.exists():
            generator.fill(games)
        last_page = Leaderboard("ultimate").page().paginator.num_pages
        reader = Leaderboard("ultimate").page(last_page)[-1].rating.player
        self._client = Client(headers={"host": "localhost"})
        self._client.force_login(reader)
        self.pages = _pages(games, last_page)

    def _open(self) -> None:
        connection.close()
        connection.settings_dict["NAME"] = self._file

    def games_shown(self, page: str) -> int:
        """Drawing a game is most of a list's cost, and a larger site may have more that fit."""
        self._open()
        return self._client.get(self.pages[page]).text.count('id="game-')

    def cost(self, page: str) -> float:
        """CPU seconds for a whole request, the database's share included, once caches are warm."""
        self._open()
        costs = []
        for _ in range(1 + REQUESTS):
            start = time.process_time()
            response = self._client.get(self.pages[page])
            costs.append(time.process_time() - start)
            if response.status_code != 200:
                raise RuntimeError(f"{self.pages[page]} answered {response.status_code}")
        return statistics.median(costs[1:])


def _pages(games: int, last_page: int) -> dict[str, str]:
    regular = generator.name_of(generator.REGULAR)
    on_all_ladders = Rating.objects.values("player").annotate(n=Count("*")).filter(n=3)
    usual = Player.objects.get(pk=on_all_ladders.order_by("player")[1]["player"]).username
    # Nine tenths of the way back, where every list still fills a page.
    old = Cursor._make(Game.objects.order_by("ended_at").values_list("ended_at", "id")[games // 10])
    day = old.at.date()
    opening = "+".join(Game.objects.filter(rules="ultimate").earliest("ended_at").moves[:11])
    return {
        "Leaderboard, first page and own rank": "/leaderboard/",
        "Leaderboard, last full page": f"/leaderboard/?page={max(1, last_page - 1)}",
        "Leaderboard, active players": "/leaderboard/?active=on",
        "Profile of a usual player": f"/players/{usual}/",
        "Profile of a player in 5% of all games": f"/players/{regular}/",
        "Finding a player": "/players/?name=PLAYER1",
        "Archive, first page": "/games/",
        "Archive, deep page": f"/games/?cursor={old}",
        "Archive, deep page of that busy player": f"/games/?player={regular}&cursor={old}",
        "Archive, that player's rated wins": f"/games/?player={regular}&result=win&rated=yes",
        "Archive, that player against another": f"/games/?player={regular}&opponent={usual}",
        "Archive, that player's rarest games": (
            f"/games/?player={regular}&rules=closed-both&result=draw&rated=no"
        ),
        "Archive, deep page of draws": f"/games/?result=draw&cursor={old}",
        "Archive, rare rules, casual": "/games/?rules=closed-both&rated=no",
        "Archive, the rarest kind of game": "/games/?rules=closed-both&result=draw&rated=no",
        "Archive, one day long ago": f"/games/?since={day}&until={day}",
        "Explorer, first move": "/explorer/",
        "Explorer, twelfth move": f"/explorer/?moves={opening}",
    }
