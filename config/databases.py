"""What a command checks before it touches the database."""

from django.core.management import CommandError
from django.db import connection


def require_database() -> None:
    """Stops the command, with the database's own reason, if it cannot be opened."""
    try:
        # Past the pool, which would wait and then report only that it had waited.
        connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
    except connection.Database.Error as error:  # type: ignore[attr-defined]
        variable = "KLETKA_DATA_DIR" if connection.vendor == "sqlite" else "DATABASE_URL"
        raise CommandError(f"Cannot open the database of {variable}: {error}") from error
