import gc
import os
import shutil
import signal
from datetime import timedelta

import pytest
from django.core.cache import caches
from django.db import connection
from django.utils import timezone, translation

from core import faults, site_settings
from core.models import SiteSettings
from games.models import Pulse
from games.models.liveness import LONGEST_SILENCE
from games.play.timing import outages
from tests.support.players import make_player
from tests.support.servers import migrated_database

pytest_plugins = ["tests.support.sharing", "tests.support.browsers", "tests.support.services"]

# Each starts a server, a browser or some other program.
SLOW_FIXTURES = {"live_site", "browser", "require"}


def pytest_configure():
    gc.set_threshold(50_000)  # At the usual 700, collecting takes a tenth of the CPU.
    # A shell ignores SIGINT in a background job, and the programs that tests interrupt would too.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_xdist_auto_num_workers(config):
    """Four even on two cores, since slow tests often wait for a clock. Quick ones only compute."""
    return min(4, os.cpu_count()) if config.option.markexpr == "not slow" else 4


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    # Or each full collection would go through every imported module and test again.
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb):
    """On SQLite each worker is given a migrated file, in a folder that goes when the run ends."""
    if connection.vendor != "sqlite":
        return django_db_keepdb
    shutil.copy(migrated_database(), connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(autouse=True, scope="session")
def _keep_content_types():
    """Clearing the database would give them new ids, while a shared server remembers the old."""

    def sql_flush(style, connection, **options):
        tables = connection.introspection.django_table_names(only_existing=True)
        cleared = set(tables) - {"django_content_type", "auth_permission"}
        return connection.ops.sql_flush(style, sorted(cleared), **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("django.core.management.commands.flush.sql_flush", sql_flush)
        # The signal would only look for missing ones, which takes longer than the clearing.
        patch.setattr(
            "django.core.management.commands.flush.emit_post_migrate_signal", lambda *_: None
        )
        yield


@pytest.fixture(autouse=True)
def _nothing_left_from_other_tests(settings, monkeypatch):
    in_memory = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
    settings.CACHES = settings.CACHES | {"default": in_memory}
    for cache in caches.all():
        cache.clear()
    monkeypatch.setattr(outages, "_last_seen", None)
    # No server stamps the pulse here, and a slow test must not pass for an outage.
    monkeypatch.setattr(outages, "LONGEST_GAP", timedelta(seconds=10))
    monkeypatch.setattr(faults, "_quiet_until", {})
    monkeypatch.setattr(site_settings, "_copy", SiteSettings())
    with translation.override("en"):
        yield


@pytest.fixture
def alice(db):
    return make_player("alice")


@pytest.fixture
def bob(db):
    return make_player("bob")


@pytest.fixture
def carol(db):
    return make_player("carol")


class Clock:
    def __init__(self):
        self.now = timezone.now().replace(microsecond=0)

    def advance(self, **duration):
        """Time passes with the site up."""
        self.now += timedelta(**duration)
        Pulse.objects.update(stamped_at=self.now)

    def outage(self, **duration):
        """Time passes with the site down."""
        outages.record_heartbeat(self.now)
        self.now += timedelta(**duration)


@pytest.fixture
def clock(db, monkeypatch):
    controlled = Clock()
    monkeypatch.setattr(outages, "LONGEST_GAP", LONGEST_SILENCE)
    monkeypatch.setattr(timezone, "now", lambda: controlled.now)
    return controlled


@pytest.fixture
def broken_numba(tmp_path):
    """A folder to put first on a process's path."""
    (tmp_path / "numba.py").write_text("raise ImportError('no LLVM for this processor')")
    return tmp_path
