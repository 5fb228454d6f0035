"""One server for each SQLite file. A second would not hear the first one's moves."""

import fcntl
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.core.management import CommandError
from django.db import connection


def lock_database() -> None:
    """Keeps other servers and restores out until this process ends, however it ends."""
    if connection.vendor == "sqlite":
        lock_file(connection.settings_dict["NAME"])


@cache
def lock_file(name: str) -> None:
    database = Path(name).resolve()
    # Not the database itself: closing a descriptor of that would drop SQLite's own locks.
    path = f"{database}.lock"
    try:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        os.ftruncate(descriptor, 0)
        with suppress(OSError):  # A full disk must not keep the site from starting.
            os.write(descriptor, str(os.getpid()).encode())
    except BlockingIOError:
        holder = os.read(descriptor, 20).decode() or "unknown"
        os.close(descriptor)
        raise CommandError(
            f"Another Kletka (process {holder}) is already running on {database}. Stop it first. "
            "A second site needs its own KLETKA_DATA_DIR, and more workers need PostgreSQL."
        ) from None
    except OSError as error:
        raise CommandError(f"Cannot lock {path}: {error.strerror}.") from error
