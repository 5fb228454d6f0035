"""Django's PostgreSQL backend, whose pool never hands out a connection that the server closed.

After a restart of PostgreSQL every pooled connection would fail one request, or one move.
CONN_HEALTH_CHECKS costs a round trip on every use, and its pool waits longer after each dead
connection that it finds, so with several of them the request times out all the same.
"""

from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        while self.pool and _hung_up(connection):
            self.pool.putconn(connection)  # The pool replaces a broken connection.
            connection = super().get_new_connection(conn_params)
        return connection


def _hung_up(connection: psycopg.Connection[Any]) -> bool:
    try:
        # Neither read waits. The first takes the server's closing message, the second the end.
        connection.pgconn.consume_input()
        connection.pgconn.consume_input()
    except psycopg.OperationalError:
        return True
    return False
