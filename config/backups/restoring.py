"""Fills the site's database from a backup, which an earlier release may have made."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.core.management.commands import migrate
from django.db import DatabaseError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import Model
from django.utils import timezone

from config.backups import secret_key
from config.backups.tables import (
    Migration,
    applied_migrations,
    copy_table,
    create_tables,
    damage_in,
    models_at,
    open_file,
    unknown_among,
)
from config.data_dir import sync
from config.sqlite.lock import lock_database, lock_file
from games.play.timing.waking import is_running

_SQLITE_SUFFIXES = ("", "-wal", "-shm")


class Restored(NamedTuple):
    rows: int
    # The SQLite file that the site had before.
    replaced: Path | None
    secret_key: str | None


def restore(path: Path, *, replace: bool) -> Restored:
    """If the backup cannot be copied whole, the database stays as it was."""
    if not path.is_file():
        raise CommandError(f"There is no file {path}.")
    if connection.vendor == "sqlite" and path.samefile(connection.settings_dict["NAME"]):
        raise CommandError(f"{path} is the site's own database.")
    lock_database()
    if path == settings.SQLITE_FILE:
        lock_file(str(path))
    had_a_site = _holds_a_site()
    if had_a_site and not replace:
        raise CommandError("The database already holds a site. Add --replace to overwrite it.")

    with open_file(path) as backup:
        if is_running(connection) or is_running(backup):
            raise CommandError("The site is running. Stop it first.")

    with open_file(path) as backup, transaction.atomic(using=backup.alias):
        migrations = _migrations_of(backup, path)
        key = None if path == settings.SQLITE_FILE else secret_key.read_from(backup)
        models = models_at(migrations)
        with _replacing_database(migrations, models) as replaced:
            rows = _copy(backup, models)
    if key:
        secret_key.install(key, keep_old=had_a_site)
    # Django's own command: ours would first back up what has just come from a backup.
    call_command(migrate.Command(), interactive=False, verbosity=0)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # The planner still takes the tables for empty.
    return Restored(rows, replaced, key)


@transaction.atomic
def _copy(backup: Database, models: list[type[Model]]) -> int:
    tables = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    return sum(copy_table(model, backup, connection) for model in models)


def _migrations_of(backup: Database, path: Path) -> set[Migration]:
    if damage := damage_in(backup):
        raise CommandError(f"{path} is damaged, or is not a backup: {damage}.")
    migrations = applied_migrations(backup)
    if not any(app == "accounts" for app, _ in migrations):
        raise CommandError(f"{path} holds no Kletka site.")
    if unknown_among(migrations):
        raise CommandError(f"{path} was made by a later release. Upgrade Kletka first.")
    return migrations


def _holds_a_site() -> bool:
    try:
        if connection.vendor == "sqlite":  # Its whole file is replaced, so any table counts.
            return bool(connection.introspection.table_names())
        return bool(applied_migrations(connection))
    except DatabaseError:  # Damaged, and perhaps still of use to its owner.
        return True


@contextmanager
def _replacing_database(
    migrations: set[Migration], models: list[type[Model]]
) -> Iterator[Path | None]:
    """Gives it the tables of `migrations`, unless the block fails. Yields the old SQLite file."""
    if connection.vendor == "sqlite":
        with _building_in_new_file(Path(connection.settings_dict["NAME"]).resolve()) as kept:
            _create_tables(models)
            yield kept
        return
    with transaction.atomic():
        present = applied_migrations(connection)
        if present != migrations:
            _drop_tables(present)
            _create_tables(models)
        yield None


@contextmanager
def _building_in_new_file(live: Path) -> Iterator[Path | None]:
    """The file may be too damaged to change, and SQLite cannot make tables inside a transaction."""
    kept = Path(f"{live}.replaced-{timezone.now():%Y%m%d-%H%M%S}") if _holds_a_site() else None
    draft = Path(f"{live}.restoring")
    _remove(draft)
    draft.touch(mode=0o600)
    try:
        with _connected_to(draft):
            yield kept
        shutil.copymode(live, draft)
        if kept:
            _move(live, kept)
        _remove(live)
        _move(draft, live)
        sync(live.parent)
    finally:
        _remove(draft)


@contextmanager
def _connected_to(file: Path) -> Iterator[None]:
    connection.close()
    usual, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], str(file)
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual


def _remove(file: Path) -> None:
    for suffix in _SQLITE_SUFFIXES:
        Path(f"{file}{suffix}").unlink(missing_ok=True)


def _move(source: Path, target: Path) -> None:
    for suffix in _SQLITE_SUFFIXES:
        if (part := Path(f"{source}{suffix}")).exists():
            part.rename(f"{target}{suffix}")


def _create_tables(models: list[type[Model]]) -> None:
    with connection.schema_editor() as schema:
        create_tables(schema, models)


def _drop_tables(migrations: set[Migration]) -> None:
    existing = connection.introspection.table_names()
    with connection.schema_editor() as schema:
        for model in models_at(migrations):
            if not model._meta.auto_created and model._meta.db_table in existing:
                schema.delete_model(model)
