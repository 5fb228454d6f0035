from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from config.backups import last_database
from config.backups.restoring import restore
from config.backups.secret_key import is_generated
from config.management.checks import require_database


class Command(BaseCommand):
    help = "Brings the site back from a file that `backup` wrote. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, help="the backup")
        parser.add_argument("--replace", action="store_true", help="overwrite an existing site")

    def handle(self, *args: Any, path: Path, replace: bool, **options: Any) -> None:
        require_database(may_be_damaged=True)
        try:
            rows, replaced, key = restore(path, replace=replace)
        except (OSError, DatabaseError) as error:
            raise CommandError(f"Could not copy {path}: {error}") from error
        last_database.record()
        self.stdout.write(f"Copied {rows:,} rows from {path}.")
        if replaced:
            self.stdout.write(f"The old database is kept as {replaced}. Delete it when you like.")
        if key is None and is_generated() and path != settings.SQLITE_FILE:
            self.stdout.write(
                "This backup holds no secret key. For log-ins and guests to carry over, the site "
                "needs the KLETKA_SECRET_KEY or the secret_key file that it had."
            )
        elif key and key != settings.SECRET_KEY:
            self.stdout.write(
                "KLETKA_SECRET_KEY differs from the backup's key, which is now in the data folder. "
                "Unset it for log-ins and guests to carry over."
            )
