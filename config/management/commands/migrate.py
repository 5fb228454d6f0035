from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from config.backups import automatic, last_database


class Command(migrate.Command):
    help = "Updates the database's schema, after a backup if it holds a site."

    def handle(self, *args: Any, **options: Any) -> None:
        last_database.require_unchanged()
        if settings.AUTOMATIC_BACKUPS and _changes_a_site(options):
            try:
                automatic.back_up_before_migrating()
            except CommandError as error:
                raise CommandError(
                    f"{error}\nThe database was not migrated, since it could not be backed up. "
                    "Fix that, or take a backup of your own and set KLETKA_BACKUPS=off."
                ) from error
        super().handle(*args, **options)
        last_database.record()


def _changes_a_site(options: dict[str, Any]) -> bool:
    if options["plan"] or options["check_unapplied"]:
        return False
    executor = MigrationExecutor(connection)
    pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    # A named migration may be a step back.
    return bool(executor.loader.applied_migrations and (pending or options["migration_name"]))
