"""A quick `exists()`, for the checks that every page makes and that mostly find nothing.

The ORM takes several times longer to build such a query than the database takes to answer it.
"""

from django.db import connection
from django.db.models import Model


def row_exists(model: type[Model], **columns: int | str) -> bool:
    """Whether any row of the table has these values: `row_exists(Notice, player_id=7)`."""
    conditions = " AND ".join(f"{column} = %s" for column in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT 1 FROM {model._meta.db_table} WHERE {conditions} LIMIT 1", [*columns.values()]
        )
        return cursor.fetchone() is not None
