import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils import timezone

from config import backups
from config.databases import require_site
from config.models import Chore


class Command(BaseCommand):
    help = "Writes the whole site to one file, and prints its path. Safe while games are running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "path",
            nargs="?",
            help="a new file, or a folder to put it in (default: backups/ in the data folder)",
        )

    def handle(self, *args: Any, path: str | None, **options: Any) -> None:
        require_site()
        file = Path(path or settings.DATA_DIR / "backups")
        try:
            if not path or path.endswith(os.sep):
                file.mkdir(exist_ok=True)
            if file.is_dir():
                file /= f"kletka-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
            if file.exists():
                raise CommandError(f"{file} exists already. Name a new file.")
            backups.save(file)
        except (OSError, DatabaseError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", error)
            raise CommandError(f"Could not write {file}: {reason}.") from error
        # The backup is good even if the database is full, or is not yet migrated.
        with suppress(DatabaseError):
            Chore(name=Chore.Name.BACKUP, done_at=timezone.now()).save()
        self.stdout.write(str(file))
