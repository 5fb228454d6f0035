import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils import timezone

from config import backups
from config.databases import require_database


class Command(BaseCommand):
    help = "Writes the whole site to one file, and prints its path. Safe while games are running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "path",
            nargs="?",
            type=Path,
            help="a new file, or a folder to put it in (default: backups/ in the data folder)",
        )

    def handle(self, *args: Any, path: Path | None, **options: Any) -> None:
        require_database()
        if path is None:
            path = settings.DATA_DIR / "backups"
            path.mkdir(exist_ok=True)
        if path.is_dir():
            path /= f"kletka-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        if path.exists():
            raise CommandError(f"{path} exists already. Name a new file.")
        try:
            backups.save(path)
        except (OSError, DatabaseError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", error)
            raise CommandError(f"Could not write {path}: {reason}.") from error
        self.stdout.write(str(path))
