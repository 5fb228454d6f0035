from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from config import backups
from config.databases import require_database


class Command(BaseCommand):
    help = "Fills the database from a file that `backup` wrote. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, help="the backup")
        parser.add_argument("--replace", action="store_true", help="overwrite an existing site")

    def handle(self, *args: Any, path: Path, replace: bool, **options: Any) -> None:
        require_database(may_be_damaged=True)
        try:
            rows, replaced = backups.restore(path, replace=replace)
        except (OSError, DatabaseError) as error:
            raise CommandError(f"Could not copy {path}: {error}") from error
        self.stdout.write(f"Copied {rows:,} rows from {path}.")
        if replaced:
            self.stdout.write(f"The old database is kept as {replaced}. Delete it when you like.")
