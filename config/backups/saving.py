"""Writes the site as it stood at one moment, while play goes on."""

import contextlib
import os
import sqlite3
import tempfile
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from config.backups.tables import (
    MIGRATION_HISTORY,
    applied_migrations,
    copy_table,
    damage_in,
    models_at,
    open_file,
)
from games.queries.moment import one_moment


def save(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, "backup")
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            _copy_pages(draft)
        else:
            _copy_rows(draft)
        # A good backup must not be thrown out for one that cannot be restored.
        with open_file(draft) as copy:
            if damage := damage_in(copy):
                raise CommandError(f"The database is damaged, so no backup was written: {damage}.")
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.rename(path)


def _copy_pages(path: Path) -> None:
    connection.ensure_connection()
    with contextlib.closing(sqlite3.connect(path)) as backup:
        # All pages in one step are one snapshot, and under WAL a reader holds up no writer.
        connection.connection.backup(backup)
        backup.execute("PRAGMA journal_mode=DELETE")  # So that the backup stays a single file.


def _copy_rows(path: Path) -> None:
    with one_moment(), open_file(path) as backup:
        models = [*models_at(applied_migrations(connection)), MIGRATION_HISTORY]
        # One transaction, whose foreign keys are checked at its end.
        with backup.schema_editor() as schema:
            for model in models:
                if not model._meta.auto_created:  # Those come with the model that owns them.
                    schema.create_model(model)
            for model in models:
                copy_table(model, connection, backup)
