"""Writes the site as it stood at one moment, while play goes on."""

import fcntl
import os
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from config.backups import secret_key
from config.backups.tables import (
    applied_migrations,
    copy_table,
    create_tables,
    damage_in,
    models_at,
    open_file,
    unknown_among,
)
from config.data_dir import sync
from config.models import LastRun
from games.play.queries.read_snapshot import read_snapshot

DRAFT_PREFIX = ".kletka-draft-"


def save(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it.

    The caller holds `lock_folder` on its folder.
    """
    with draft_of(path) as draft:
        if connection.vendor == "sqlite":
            _copy_pages(draft)
        else:
            _copy_rows(draft)
        # A good backup must not be thrown out for one that cannot be restored.
        with open_file(draft) as copy:
            if damage := damage_in(copy):
                raise CommandError(f"The database is damaged, so no backup was written: {damage}.")
            secret_key.write_to(copy)
    # The backup is good even if the database is full, or is not yet migrated.
    with suppress(DatabaseError):
        LastRun(name=LastRun.Name.BACKUP, done_at=timezone.now()).save()


@contextmanager
def as_command_error(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, DatabaseError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", error)
        raise CommandError(f"Could not write {path}: {reason}.") from error


@contextmanager
def lock_folder(folder: Path) -> Iterator[None]:
    """One backup at a time in a folder. A draft found there was left by a power cut."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        for abandoned in folder.glob(f"{DRAFT_PREFIX}*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """An empty, private file, which becomes `path` if the block succeeds."""
    scratch = tempfile.mkdtemp(prefix=DRAFT_PREFIX, dir=path.parent)
    # Another process removes the folder once its input closes, which even SIGKILL brings about.
    remove = ["/bin/sh", "-c", 'read -r _; rm -rf -- "$0"', scratch]
    with subprocess.Popen(remove, stdin=subprocess.PIPE, start_new_session=True):
        draft = Path(scratch, "backup")
        draft.touch(mode=0o600)
        yield draft
        sync(draft)
        draft.rename(path)
        sync(path.parent)


def _copy_pages(path: Path) -> None:
    connection.ensure_connection()
    with closing(sqlite3.connect(path)) as backup:
        # All pages in one step are one snapshot, and under WAL a reader holds up no writer.
        connection.connection.backup(backup)
        backup.execute("PRAGMA journal_mode=DELETE")  # So that the backup stays a single file.


def _copy_rows(path: Path) -> None:
    with read_snapshot(), open_file(path) as backup:
        migrations = applied_migrations(connection)
        if unknown_among(migrations):  # The copy would lack what they added.
            raise CommandError("A later release has migrated the database. Back it up with that.")
        models = models_at(migrations)
        # One transaction, whose foreign keys are checked at its end.
        with backup.schema_editor() as schema:
            create_tables(schema, models)
            for model in models:
                copy_table(model, connection, backup)
