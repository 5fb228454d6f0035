"""What keeps pages as cheap on a large site as on a small one. `benchmarks.scale` measures it."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import following
from accounts.models import OnlineLease
from core.paging import Cursor
from games.browse.explorer.counting import count_finished_games
from games.browse.queries.archive import Filters, finished_games
from games.browse.queries.leaderboard import PAGE_SIZE
from games.browse.queries.players import players_starting_with
from games.play.queries import busy
from tests.browse.helpers import NOON, finished, rated
from tests.support.players import client_of, start_game, win_rated_game

# The session, the reader, and their notices, running game in either seat, tournament and seek.
ON_EVERY_PAGE = 7
QUERIES = {
    "/": 18,
    "/leaderboard/": 6,
    "/leaderboard/?page=2&active=on": 6,
    "/games/": 1,
    "/games/?result=x": 2,
    "/games/?player=alice&opponent=bob&rated=yes": 4,
    "/players/alice/": 17,
    "/following/": 5,
    "/players/?name=p": 1,
    "/explorer/?moves=5-5": 2,
}

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by its data")


def plan_of(read, query=0):
    """How SQLite goes about one of the queries that `read` makes."""
    queries = []

    # With its parameters apart: SQLite may plan otherwise once they are written into the text.
    def record(execute, sql, params, *args):
        queries.append((f"EXPLAIN QUERY PLAN {sql}", params))
        return execute(sql, params, *args)

    with connection.execute_wrapper(record):
        read()
    with connection.cursor() as cursor:
        return [row[-1] for row in cursor.execute(*queries[query])]


def test_each_page_makes_a_fixed_number_of_queries(alice, bob):
    players = [rated(f"p{number + 200}", 2000 - number) for number in range(2 * PAGE_SIZE + 1)]
    for player in players[:25]:
        finished(alice, player)
    for player in players[:3]:
        win_rated_game(alice, bob)
        start_game(alice, player)
        following.follow(player, by=players[-1])
        OnlineLease.objects.create(player=player, expires_at=timezone.now() + timedelta(hours=1))
    count_finished_games()
    client, counts = client_of(players[-1]), {}
    for address in QUERIES:
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200
        counts[address] = len(queries) - ON_EVERY_PAGE
    assert counts == QUERIES


def test_a_running_game_adds_few_queries_to_its_players_pages(alice, bob):
    game = start_game(alice, bob, clock="10+5", played="5-5 5-1")
    client = client_of(alice)

    def own_queries(address):
        client.get(address)
        with CaptureQueriesContext(connection) as queries:
            client.get(address)
        return sum("SAVEPOINT" not in query["sql"] for query in queries) - ON_EVERY_PAGE

    # The game, again under its lock, the player's lease, and the phrases.
    assert own_queries(game.get_absolute_url()) == 4
    assert own_queries("/rules/") == 0


@on_sqlite
@pytest.mark.parametrize(
    ("filters", "indexes"),
    [
        (Filters(), {"game_archive"}),
        (Filters(since=NOON.date(), until=NOON.date()), {"game_archive"}),
        (Filters(result="draw"), {"game_archive_by_kind"}),
        (Filters(rules="closed", result="x", rated=False), {"game_archive_by_kind"}),
        (Filters(1), {"game_archive_of_x", "game_archive_of_o"}),
        (Filters(1, None, "closed", "win", True), {"game_archive_of_x", "game_archive_of_o"}),
        (Filters(1, 2, rated=True), {"game_archive_of_pair"}),
    ],
)
def test_a_deep_page_starts_inside_an_index_and_sorts_nothing(db, filters, indexes):
    plan = plan_of(lambda: finished_games(filters, Cursor(NOON, "abcdefgh")))
    reads = [step for step in plan if "games_game" in step]
    # A single branch reads its rows at once. A union merges keys, from the indexes alone.
    using = "USING INDEX " if len(reads) == 1 else "USING COVERING INDEX "
    assert {step.partition(using)[2].partition(" ")[0] for step in reads} == indexes
    assert all("ended_at<?" in step for step in reads)
    assert not any("TEMP B-TREE" in step for step in plan)


@on_sqlite
@pytest.mark.parametrize("read", [busy.clock_to_warn_of, busy.game_of])
def test_a_players_running_game_is_found_without_reading_anybody_elses(alice, bob, read):
    start_game(alice, bob, clock="10+5")
    reads = [step for step in plan_of(lambda: read(alice.id), query=-1) if "games_game" in step]
    assert [step.partition("(")[2] for step in reads] == [
        "x_id=? AND status=?)",
        "o_id=? AND status=?)",
    ]


@on_sqlite
@pytest.mark.parametrize(("query", "seat"), [(0, "x_id"), (1, "o_id")])
def test_a_reader_with_no_game_costs_one_index_for_each_seat(db, query, seat):
    (step,) = plan_of(lambda: busy.has_running_game(1), query)
    assert "COVERING INDEX" in step
    assert step.endswith(f"({seat}=? AND status=?)")


@on_sqlite
def test_a_sweep_passes_over_no_game_that_is_counted_already(db):
    assert "game_not_in_explorer" in plan_of(count_finished_games)[0]


@on_sqlite
def test_a_search_reads_only_the_names_that_start_so(db):
    assert "(name_key>? AND name_key<?)" in plan_of(lambda: players_starting_with("кре"))[0]
