"""Makes way for a backup, so that a failure leaves the site's database as it was."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from config.backups.tables import MIGRATION_HISTORY, Migration, applied_migrations, models_at

_SQLITE_SUFFIXES = ("", "-wal", "-shm")


def holds_a_site() -> bool:
    try:
        return bool(applied_migrations(connection))
    except DatabaseError:  # Damaged, and perhaps still of use to its owner.
        return True


@contextmanager
def making_way(migrations: set[Migration]) -> Iterator[Path | None]:
    """Leaves no table that is newer than `migrations`. Gives where the old file is kept, if any."""
    if connection.vendor == "sqlite":
        with _setting_aside(Path(connection.settings_dict["NAME"]).resolve()) as kept:
            yield kept
        return
    with transaction.atomic():
        if (present := applied_migrations(connection)) - migrations:
            _drop_tables(present)
        yield None


@contextmanager
def _setting_aside(live: Path) -> Iterator[Path | None]:
    """The file may be too damaged to change, and SQLite cannot migrate inside a transaction."""
    kept = Path(f"{live}.replaced-{timezone.now():%Y%m%d-%H%M%S}") if holds_a_site() else None
    connection.close()
    if kept:
        _move(live, kept)
    try:
        yield kept
    except BaseException:
        if kept:
            connection.close()
            for suffix in _SQLITE_SUFFIXES:
                Path(f"{live}{suffix}").unlink(missing_ok=True)
            _move(kept, live)
        raise


def _move(source: Path, target: Path) -> None:
    for suffix in _SQLITE_SUFFIXES:
        if (part := Path(f"{source}{suffix}")).exists():
            part.rename(f"{target}{suffix}")


def _drop_tables(migrations: set[Migration]) -> None:
    with connection.schema_editor() as schema:
        for model in [*models_at(migrations), MIGRATION_HISTORY]:
            if not model._meta.auto_created:
                schema.delete_model(model)
