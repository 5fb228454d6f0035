"""The backups that a site takes by itself."""

import gzip
import os
import shutil
import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from config.backups import automatic
from tests.config.test_backups import succeed
from tests.support.servers import ROOT, Kletka, wait_until

# Empty counts as absent, so this is the default.
ON = {"KLETKA_BACKUPS": ""}
DAY = 24 * 3600
MB = 10**6


def backups_of(site):
    return sorted((site.folder / "data").glob("backups/*"))


def migrations_in(path):
    with closing(sqlite3.connect(path)) as database:
        return set(database.execute("SELECT app, name FROM django_migrations"))


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_running_site_takes_one_backup_a_day(database, request):
    env, workers = ON, 1
    if database == "postgresql":
        postgres, redis = map(request.getfixturevalue, ["postgres", "redis"])
        env, workers = ON | {"DATABASE_URL": postgres.create_site(), "REDIS_URL": redis.url}, 2
    with Kletka(env, workers=workers) as site:
        wait_until(lambda: "Backed up to" in site.log, seconds=180)
        [daily] = backups_of(site)
        assert daily.match("daily-*.sqlite3")
        assert ("accounts", "0001_initial") in migrations_in(daily)
        assert site.stop() == 0
        assert "Traceback" not in site.log


@pytest.fixture
def outdated_site():
    site = Kletka(ON)
    site.file = site.folder / "data/kletka.sqlite3"
    site.file.parent.mkdir()
    stored = ROOT / "tests/releases/1.0.0/kletka.sqlite3.gz"
    site.file.write_bytes(gzip.decompress(stored.read_bytes()))
    site.old_migrations = migrations_in(site.file)
    yield site
    site.__exit__()


@pytest.mark.slow
def test_site_is_backed_up_before_it_is_migrated_and_only_then(outdated_site):
    site = outdated_site
    succeed(site, "migrate", "--plan")
    assert backups_of(site) == []
    succeed(site, "migrate")
    succeed(site, "migrate")
    [backup] = backups_of(site)
    assert migrations_in(backup) == site.old_migrations < migrations_in(site.file)


@pytest.mark.slow
def test_site_that_cannot_be_backed_up_is_not_migrated_until_the_operator_says(outdated_site):
    site = outdated_site
    (site.folder / "data/backups").write_text("in the way")
    with pytest.raises(AssertionError, match=r"was not migrated.*KLETKA_BACKUPS=off"):
        site.start()
    assert migrations_in(site.file) == site.old_migrations
    site.env["KLETKA_BACKUPS"] = "off"
    succeed(site, "migrate")
    assert migrations_in(site.file) > site.old_migrations


class Disk:
    """A backup folder on a disk of a chosen size, for a site whose backups take 100 MB."""

    def __init__(self, folder):
        self.folder, self.size = folder, 10_000 * MB

    def usage(self, _path):
        used = sum(file.stat().st_size for file in self.folder.iterdir())
        return SimpleNamespace(free=self.size - used)

    def write(self, path, days_old=0):
        with (self.folder / path).open("wb") as sparse:
            sparse.truncate(100 * MB)
        os.utime(self.folder / path, (time.time() - days_old * DAY,) * 2)

    def write_dailies(self, days):
        for day in days:
            self.write(daily(day), days_old=day)

    def take_daily(self):
        automatic.take(self.folder / daily(0))

    @property
    def names(self):
        return {file.name for file in self.folder.iterdir()}


def daily(days_ago):
    return f"daily-{20300199 - days_ago}.sqlite3"


def upgrade(schema):
    return f"upgrade-20300101-000000-schema{schema}.sqlite3"


@pytest.fixture
def disk(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    disk = Disk(automatic.folder())
    disk.folder.mkdir()
    monkeypatch.setattr(shutil, "disk_usage", disk.usage)
    monkeypatch.setattr(automatic, "save", disk.write)
    monkeypatch.setattr(automatic, "_size_at_most", lambda: 100 * MB)
    return disk


def test_seven_daily_and_three_upgrade_backups_are_kept_and_all_of_the_operators(disk):
    disk.write_dailies(range(1, 10))
    for schema in range(1, 5):
        disk.write(upgrade(schema), days_old=20 - schema)
    theirs = {"kletka-20200101-000000.sqlite3", "daily-keep.sqlite3"}
    for name in theirs:
        disk.write(name, days_old=999)
    disk.take_daily()
    assert disk.names == {*map(daily, range(7)), *map(upgrade, [2, 3, 4]), *theirs}


def test_backup_from_before_an_upgrade_goes_after_a_month(disk):
    disk.write_dailies(range(1, 7))
    disk.write(upgrade(1), days_old=31)
    disk.take_daily()
    assert disk.names == {*map(daily, range(7))}


def test_start_after_a_long_break_keeps_the_old_backups(disk):
    disk.write_dailies([80, 81])
    disk.take_daily()
    assert disk.names == {*map(daily, [0, 80, 81])}


def test_backups_take_no_more_room_than_they_leave(disk):
    disk.size = 650 * MB
    disk.write_dailies(range(1, 6))
    disk.take_daily()
    assert disk.names == {*map(daily, range(3))}


def test_backup_that_would_fill_the_disk_is_not_begun_and_deletes_nothing(disk):
    disk.size = 350 * MB
    disk.write_dailies([1, 2])
    with pytest.raises(CommandError, match="needs 300 MB free"):
        disk.take_daily()
    assert disk.names == {*map(daily, [1, 2])}


def test_operators_backup_does_not_fill_the_sites_disk_either(db, disk):
    disk.size = 250 * MB
    with pytest.raises(CommandError, match="needs 300 MB free"):
        call_command("backup")
    assert disk.names == set()


def test_migration_that_fails_at_every_start_keeps_the_backup_from_before_it(db, disk, clock):
    disk.write(upgrade(1), days_old=1)
    for _start in range(5):
        automatic.back_up_before_migrating()
        clock.advance(seconds=2)
    assert upgrade(1) in disk.names
    assert len(disk.names) == 2
