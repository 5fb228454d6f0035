"""Keeps a public site from starting empty or out of date when `DATABASE_URL` comes or goes."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

_ADVICE = {
    "SQLite": "run move_to_postgresql",
    "PostgreSQL": "restore --replace a backup made on PostgreSQL",
}


def require_unchanged() -> None:
    if settings.PUBLIC_URL and (last := _read()) in _ADVICE and last != connection.display_name:
        raise CommandError(
            f"This site's data is in {last}, but its settings name {connection.display_name}. "
            f"Put the settings back, or {_ADVICE[last]}. "
            f"To start without that data, delete {_file()}."
        )


def record() -> None:
    if settings.PUBLIC_URL and _read() != connection.display_name:
        with suppress(OSError):  # A full disk must not keep the site from starting.
            _file().write_text(connection.display_name)


def _read() -> str:
    return _file().read_text().strip() if _file().exists() else ""


def _file() -> Path:
    return Path(settings.DATA_DIR, "last_database")
