"""Fills the site's database from a backup, which an earlier release may have made."""

import time
from pathlib import Path

from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from config.backups.tables import (
    MIGRATION_HISTORY,
    Migration,
    applied_migrations,
    copy_table,
    models_at,
    open_file,
)
from games.models import Pulse
from games.services.outages import LONGEST_GAP


def restore(path: Path, *, replace: bool) -> int:
    """Returns the number of rows. The database is not touched unless the backup is sound."""
    if not path.is_file():
        raise CommandError(f"There is no file {path}.")
    if connection.vendor == "sqlite" and path.samefile(connection.settings_dict["NAME"]):
        raise CommandError(f"{path} is the site's own database.")
    present = applied_migrations(connection)
    if present and not replace:
        raise CommandError("The database already holds a site. Add --replace to overwrite it.")

    with open_file(path) as backup:
        if _is_being_served(connection) or _is_being_served(backup):
            raise CommandError("The site is running. Stop it first.")

    with open_file(path) as backup, transaction.atomic(using=backup.alias):
        migrations = _migrations_of(backup, path)
        if present - migrations:
            _drop_tables(present)
        _apply(migrations)
        models = models_at(migrations)
        tables = [model._meta.db_table for model in models]
        with transaction.atomic():
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
            rows = sum(copy_table(model, backup, connection) for model in models)
    call_command("migrate", interactive=False, verbosity=0)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # The planner still takes the tables for empty.
    return rows


def _is_being_served(database: Database) -> bool:
    """A running site stamps its pulse every second."""
    stamps = Pulse.objects.using(database.alias).values_list("stamped_at", flat=True)
    try:
        stamp = stamps.first()
    except DatabaseError:  # It is empty or damaged, and so serves nobody.
        return False
    if stamp is None or timezone.now() - stamp > LONGEST_GAP:
        return False
    time.sleep(LONGEST_GAP.total_seconds())
    return stamps.first() != stamp


def _migrations_of(backup: Database, path: Path) -> set[Migration]:
    try:
        with backup.cursor() as cursor:
            cursor.execute("PRAGMA quick_check(1)")
            (verdict,) = cursor.fetchone()
        migrations = applied_migrations(backup)
    except DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise CommandError(f"{path} is damaged, or is not a backup: {verdict}.")
    if not any(app == "accounts" for app, _ in migrations):
        raise CommandError(f"{path} holds no Kletka site.")
    if migrations - set(MigrationLoader(None).disk_migrations):
        raise CommandError(f"{path} was made by a later release. Upgrade Kletka first.")
    return migrations


def _drop_tables(migrations: set[Migration]) -> None:
    """Makes way for the tables of an earlier release."""
    with connection.schema_editor() as schema:
        for model in [*models_at(migrations), MIGRATION_HISTORY]:
            if not model._meta.auto_created:
                schema.delete_model(model)


def _apply(migrations: set[Migration]) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    whole_plan = executor.migration_plan(graph.leaf_nodes())
    plan = [step for step in whole_plan if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(targets=None, plan=plan)
