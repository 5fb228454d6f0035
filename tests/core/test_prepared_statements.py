"""PostgreSQL keeps the plans of frequent statements, and takes any number of values."""

import pytest
from django.db import connection

from accounts.models import Player

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL")


def test_frequent_statement_is_planned_once(alice):
    for _ in range(5):
        assert Player.objects.filter(last_login=None, pk=alice.pk).exists()
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        assert any('"last_login" IS NULL' in statement for (statement,) in cursor.fetchall())


def test_list_may_be_longer_than_the_protocol_carries(alice):
    names = [f"100% 'number' {number} $1" for number in range(70_000)]
    assert Player.objects.get(username__in=[*names, alice.username]) == alice
