"""What choosing a puzzle and judging a move cost, with few stored attempts and with many."""

import statistics
import time
from collections.abc import Callable
from pathlib import Path

from django.core.management import call_command
from django.db import connection, transaction
from django.http import HttpResponse
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from benchmarks.scale import generator
from puzzles.models import Attempt, Puzzle

TARGET = 1.5
ROUNDS, REQUESTS = 7, 5
ATTEMPTS_PER_PLAYER = 200
# The reader's own history grows with the site, to this share of all the puzzles.
READER, READERS_SHARE = 1, 1 / 500

_ATTEMPTS = """
    WITH numbered AS (
        SELECT id, rating, row_number() OVER (ORDER BY id) AS place FROM puzzles_puzzle
    )
    INSERT INTO puzzles_attempt (
        player_id, puzzle_id, outcome, number, rated_at, rating_before, rating_after,
        puzzle_rating, transcript, detour, shows_hint, is_revealed, is_faultless
    )
    SELECT player.id, numbered.id, 'solved', place, player.date_joined, 1200, 1200,
        rating, '', '', 0, 0, 1
    FROM accounts_player player JOIN numbered
        ON place > player.id * 37 %% 2000 AND place <= player.id * 37 %% 2000 + %s
    WHERE player.id BETWEEN %s AND %s
"""
_SOLVERS = """
    INSERT INTO puzzles_solver (player_id, rating, attempts, solved, streak, run_score, best_run)
    SELECT player_id, 1200, max(number), max(number), 0, 0, 0 FROM puzzles_attempt GROUP BY 1
"""


class Site:
    def __init__(self, attempts: int, folder: Path) -> None:
        self._file = folder / f"{attempts}-attempts.sqlite3"
        self._open()
        call_command("migrate", verbosity=0)
        if not Attempt.objects.exists():
            _fill(attempts)
        self.attempts = Attempt.objects.count()
        self._client = client = Client(headers={"host": "localhost", "HX-Request": "true"})
        client.force_login(Player.objects.get(pk=READER))
        puzzle = Puzzle.objects.filter(length=1, goal="win").latest("id")
        move = {"move": puzzle.solution.best_move([]), "ply": puzzle.start.ply}
        self.requests: dict[str, Callable[[], HttpResponse]] = {
            "Choosing a puzzle": lambda: client.get("/puzzles/"),
            "Choosing by theme": lambda: client.get("/puzzles/?theme=double-threat"),
            "Judging and rating a move": lambda: client.post(f"/puzzles/{puzzle.id}/move/", move),
        }

    def _open(self) -> None:
        connection.close()
        connection.settings_dict["NAME"] = self._file

    def cost(self, name: str) -> float:
        """CPU seconds for a whole request, once caches are warm."""
        self._open()
        return statistics.median([self._request(name) for _ in range(1 + REQUESTS)][1:])

    def queries(self, name: str) -> int:
        self._open()
        with CaptureQueriesContext(connection) as queries:
            self._request(name)
        return sum(each["sql"].startswith(("SELECT", "INSERT", "UPDATE")) for each in queries)

    @transaction.atomic
    def _request(self, name: str) -> float:
        """Undone afterwards, so that each move is a first attempt."""
        start = time.process_time()
        response = self.requests[name]()
        cost = time.process_time() - start
        if response.status_code >= 400:
            raise RuntimeError(f"{name} answered {response.status_code}")
        transaction.set_rollback(True)
        return cost


@transaction.atomic
def _fill(attempts: int) -> None:
    own = round(attempts * READERS_SHARE)
    players = 1 + -((own - attempts) // ATTEMPTS_PER_PLAYER)
    generator.add_players(players)
    with connection.cursor() as cursor:
        cursor.execute(_ATTEMPTS, [own, READER, READER])
        cursor.execute(_ATTEMPTS, [ATTEMPTS_PER_PLAYER, READER + 1, players])
        cursor.execute(_SOLVERS)


def compare(folder: Path) -> float:
    """Print a table, and return the worst ratio in it."""
    sites = [Site(attempts, folder) for attempts in (10_000, 1_000_000)]
    sizes = " | ".join(f"{site.attempts:,} attempts" for site in sites)
    print(f"| Request | {sizes} | Ratio | Queries |")
    print("|---" * 5 + "|")
    ratios = []
    for name in sites[0].requests:
        # The sites take turns, so that a busy machine slows both alike.
        rounds = [[site.cost(name) * 1000 for site in sites] for _ in range(ROUNDS)]
        small, large = map(statistics.median, zip(*rounds, strict=True))
        ratios.append(large / small)
        queries = ", ".join(str(site.queries(name)) for site in sites)
        print(f"| {name} | {small:.1f} ms | {large:.1f} ms | {ratios[-1]:.2f} | {queries} |")
    return max(ratios)
