"""A public site does not change its database by accident."""

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from config.backups import last_database

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def _last_on_the_other_database(settings, tmp_path, monkeypatch):
    settings.DATA_DIR, settings.PUBLIC_URL = tmp_path, "https://kletka.example.org"
    with monkeypatch.context() as patch:
        other = "PostgreSQL" if connection.vendor == "sqlite" else "SQLite"
        patch.setattr(connection, "display_name", other)
        call_command("migrate", verbosity=0)


@pytest.mark.usefixtures("_last_on_the_other_database")
def test_public_site_refuses_the_other_database_until_its_data_is_restored_there(monkeypatch):
    with pytest.raises(CommandError, match="This site's data is in"):
        call_command("migrate", verbosity=0)
    # The copying itself is tested with the backups.
    monkeypatch.setattr("config.management.commands.restore.restore", lambda *_, **__: (0, "", ""))
    call_command("restore", "backup.sqlite3")
    last_database.require_unchanged()


@pytest.mark.usefixtures("_last_on_the_other_database")
def test_developer_may_try_both_databases_with_one_data_folder(settings):
    settings.PUBLIC_URL = ""
    last_database.require_unchanged()
