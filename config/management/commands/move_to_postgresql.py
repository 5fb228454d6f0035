from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection


class Command(BaseCommand):
    help = (
        "Copies the site from the SQLite file in the data folder, which stays as it is, "
        "to the PostgreSQL of DATABASE_URL. Stop the site first."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--replace", action="store_true", help="overwrite an existing site")

    def handle(self, *args: Any, replace: bool, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to move to.")
        call_command("restore", settings.SQLITE_FILE, replace=replace, stdout=self.stdout)
