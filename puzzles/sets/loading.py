from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from puzzles import sets


def load_set(number: int) -> migrations.RunPython:
    """The migration step that adds one set."""

    def forwards(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
        insert(sets.read(number), schema_editor.connection)

    return migrations.RunPython(forwards, migrations.RunPython.noop)


def insert(rows: list[sets.Row], database: BaseDatabaseWrapper) -> None:
    """Plain SQL, since every new site and test database waits for this."""
    columns = ", ".join(map(database.ops.quote_name, sets.Row._fields))
    values = ", ".join(["%s"] * len(sets.Row._fields))
    with database.cursor() as cursor:
        cursor.executemany(f"INSERT INTO puzzles_puzzle ({columns}) VALUES ({values})", rows)
