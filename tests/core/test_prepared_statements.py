"""PostgreSQL keeps the plans of frequent statements, and takes any number of values."""

import pytest
from django.db import connection

from accounts.models import Player
from games.models import Game
from games.services import computer_turns

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL")


def test_frequent_statement_is_planned_once(alice):
    for _ in range(5):
        assert Player.objects.filter(last_login=None, pk=alice.pk).count() == 1
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        assert any('"last_login" IS NULL' in statement for (statement,) in cursor.fetchall())


def test_list_may_be_longer_than_the_protocol_carries(alice):
    names = [f"100% 'number' {number} $1" for number in range(70_000)]
    assert Player.objects.get(username__in=[*names, alice.username]) == alice


def test_asking_often_for_a_row_that_is_not_there_does_not_read_the_table(alice):
    Game.objects.bulk_create(Game(rules="classic", creator=alice) for _ in range(2000))
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE games_game")
        read = "SELECT seq_tup_read FROM pg_stat_xact_user_tables WHERE relname = 'games_game'"
        before = cursor.execute(read).fetchone()
        for _ in range(12):
            assert computer_turns.claim(1) == []
        assert cursor.execute(read).fetchone() == before
