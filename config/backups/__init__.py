"""Backups. Whichever database a site runs on, its backup is one SQLite file."""

from config.backups.restoring import restore
from config.backups.saving import save

__all__ = ["restore", "save"]
