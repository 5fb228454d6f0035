import os
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from config.backups import automatic
from config.backups.saving import as_command_error, lock_folder, save
from config.management.checks import require_site


class Command(BaseCommand):
    help = "Writes the whole site to one file, and prints its path. Safe while games are running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "path",
            nargs="?",
            help="a new file, or a folder to put it in (default: backups/ in the data folder)",
        )

    def handle(self, *args: Any, path: str | None, **options: Any) -> None:
        require_site()
        file = Path(path or automatic.folder())
        with as_command_error(file):
            if not path or path.endswith(os.sep):
                file.mkdir(exist_ok=True)
            if file.is_dir():
                file /= f"kletka-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
            with lock_folder(file.parent):
                if file.exists():
                    raise CommandError(f"{file} exists already. Name a new file.")
                automatic.check_room(file.parent)
                save(file)
        self.stdout.write(str(file))
