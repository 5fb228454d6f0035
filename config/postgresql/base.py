"""Django's PostgreSQL backend, whose pool never hands out a connection that the server closed.

After a restart of PostgreSQL every pooled connection would fail one request, or one move.
CONN_HEALTH_CHECKS costs a round trip on every use, and its pool waits longer after each dead
connection that it finds, so with several of them the request times out all the same.
"""

from typing import Any

import psycopg
from django.db.backends.postgresql import base

# The protocol carries 65,535. A statement with even this many is seldom seen twice.
MOST_BOUND_VALUES = 500


class Cursor(psycopg.Cursor[Any]):
    """Sends the values apart from the statement, but for those of a long list or a bulk insert."""

    def execute(self, query: Any, params: Any = None, **options: Any) -> Any:
        if params and len(params) > MOST_BOUND_VALUES:
            whole = psycopg.ClientCursor(self.connection).mogrify(query, params)
            return super().execute(whole, prepare=False)
        if isinstance(query, str) and " LIMIT " in query:
            # A plan for any values expects an early match, and reads a whole table to find none.
            options["prepare"] = False
        return super().execute(query, params, **options)


class DatabaseWrapper(base.DatabaseWrapper):
    def get_connection_params(self) -> dict[str, Any]:
        return super().get_connection_params() | {"cursor_factory": Cursor}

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
