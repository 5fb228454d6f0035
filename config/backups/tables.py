"""Copies tables between databases of either kind, a batch of rows at a time."""

import contextlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, cast

from django.db import DatabaseError, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import AutoField, Model

BATCH_ROWS = 2000

Migration = tuple[str, str]
MIGRATION_HISTORY = cast(type[Model], MigrationRecorder.Migration)


@contextlib.contextmanager
def open_file(path: Path) -> Iterator[Database]:
    """The SQLite file as a database that Django's queries can use."""
    alias = "backup"
    options = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}
    database = SQLite(connections.configure_settings({"default": options})["default"], alias)
    connections[alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


def damage_in(file: Database) -> str | None:
    try:
        with file.cursor() as cursor:
            cursor.execute("PRAGMA quick_check(1)")
            (verdict,) = cursor.fetchone()
    except DatabaseError as error:
        return str(error)
    return None if verdict == "ok" else str(verdict)


def applied_migrations(database: Database) -> set[Migration]:
    return set(MigrationLoader(database).applied_migrations)


def unknown_among(migrations: set[Migration]) -> set[Migration]:
    return migrations - set(MigrationLoader(None).disk_migrations)


def models_at(migrations: set[Migration]) -> list[type[Model]]:
    """A model for each table, as these migrations left it. The code may be newer than that."""
    loader = MigrationLoader(None)
    state = loader.project_state(sorted(migrations & set(loader.graph.nodes)))
    models = state.apps.get_models(include_auto_created=True)
    stored = [model for model in models if model._meta.managed and not model._meta.proxy]
    return [*stored, MIGRATION_HISTORY]


def create_tables(schema: BaseDatabaseSchemaEditor, models: list[type[Model]]) -> None:
    """Gives the same tables as their migrations would, and far sooner."""
    for model in models:
        if not model._meta.auto_created:  # Those come with the model that owns them.
            schema.create_model(model)


def copy_table(model: type[Model], source: Database, target: Database) -> int:
    """Returns the number of rows. Bypasses `save`, which would stamp them with new times."""
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    stored = model._base_manager.using(source.alias).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(BATCH_ROWS)
    )
    _insert(target, model._meta.db_table, [str(field.column) for field in fields], rows)
    # The last id handed out may be above the last one kept, and an old session may name it.
    if isinstance(model._meta.pk, AutoField) and (last_id := _last_id(model, source)):
        _set_last_id(model, target, last_id)
    return model._base_manager.using(target.alias).count()


def _insert(target: Database, table: str, columns: list[str], rows: Iterator[list[Any]]) -> None:
    quote = target.ops.quote_name
    into = f"{quote(table)} ({', '.join(map(quote, columns))})"
    with target.cursor() as cursor, target.wrap_database_errors:
        if target.vendor == "postgresql":
            with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            values = ", ".join(["%s"] * len(columns))
            # Given all the rows at once, Django's SQLite cursor would keep them all.
            while batch := list(islice(rows, BATCH_ROWS)):
                cursor.executemany(f"INSERT INTO {into} VALUES ({values})", batch)


def _last_id(model: type[Model], database: Database) -> int | None:
    table, column = model._meta.db_table, model._meta.pk.column
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", [table, column]
            )
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        last_id: int | None = cursor.fetchone()[0]
    return last_id


def _set_last_id(model: type[Model], database: Database, last_id: int) -> None:
    table, column = model._meta.db_table, model._meta.pk.column
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, column, last_id]
            )
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last_id])
