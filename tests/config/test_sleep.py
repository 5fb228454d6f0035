"""A real server falls asleep and wakes. On PostgreSQL with Redis it has two workers."""

import sys
import time
from datetime import timedelta

import pytest
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from config.backups import restoring
from config.models import ProcessStatus
from games.models import Game, Pulse
from games.models.liveness import Process
from tests.operating.scrapes import samples
from tests.support.players import start_game
from tests.support.servers import ROOT, Kletka, database_env, wait_until
from tests.support.visitor import Visitor

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]

TOKEN = "a-token-for-prometheus"
QUICK_SLEEP = f"""
import sys; sys.path.insert(0, {str(ROOT)!r})
from config.cli import main
import django, os
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
from core import periodic
from games.play.timing import outages, processes
periodic.CHECK_EVERY, periodic.AWAKE_FOR, periodic.PAUSE_IN_SLEEP = 0.1, 1.5, 0.6
# A busy machine must not pass for an outage.
outages.LONGEST_GAP = processes.LONGEST_SILENCE = periodic.WAKE_EARLY_BY
main()
"""


def is_asleep():
    return Pulse.objects.exclude(asleep_until=None).exists()


def recorded():
    return [
        list(model.objects.order_by("pk").values()) for model in (Pulse, Process, ProcessStatus)
    ]


def wait_for_silence():
    def is_silent():
        before = recorded()
        time.sleep(0.3)
        return is_asleep() and recorded() == before

    wait_until(is_silent)


def test_site_sleeps_through_monitoring_and_wakes_for_a_visitor_and_a_flag(alice, bob, tmp_path):
    game = start_game(alice, bob, clock="1d", played="5-5 5-1")
    script = tmp_path / "quick_sleep.py"
    script.write_text(QUICK_SLEEP)
    workers = 2 if connection.vendor == "postgresql" and settings.REDIS_URL else 1
    env = database_env() | {"KLETKA_STATUS_TOKEN": TOKEN}
    with Kletka(env, workers=workers, command=[sys.executable, str(script)]) as site:
        wait_until(lambda: ProcessStatus.objects.count() == workers)
        wait_for_silence()
        before, visitor = recorded(), Visitor(site)
        assert visitor.get("/healthz").status == 200
        scraped = samples(visitor.get("/metrics", {"Authorization": f"Bearer {TOKEN}"}).text)
        assert scraped["kletka_workers"] == workers
        assert "kletka_problem{workers}" not in scraped
        time.sleep(1)
        assert recorded() == before

        # Every worker wakes, whichever has the socket.
        with visitor.socket("/ws/lobby/"):
            wait_until(lambda: not is_asleep())
            woken = Process.objects.filter(answered_until__gt=timezone.now())
            wait_until(lambda: woken.count() == workers)
        wait_for_silence()

        # Nothing tells the server of this change.
        Game.objects.filter(pk=game.pk).update(deadline=timezone.now() + timedelta(seconds=0.5))
        wait_until(lambda: Game.objects.get(pk=game.pk).ending == "time")
        wait_for_silence()

        if connection.vendor == "postgresql":
            with pytest.raises(CommandError, match="The site is running"):
                restoring.restore(script, replace=True)
            wait_for_silence()

        stopped_at = timezone.now()
        site.stop()
        assert Pulse.objects.get(asleep_until=None).stamped_at > stopped_at
        assert "ERROR" not in site.log
