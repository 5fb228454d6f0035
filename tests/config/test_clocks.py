"""What real faults, in real servers, cost a player's clock.

No bound is a fixed time. Each test measures how long its player could have moved, and a slow
machine only makes that longer.
"""

import contextlib
import json
import os
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from urllib.request import ProxyHandler, Request, build_opener

import psycopg
import pytest

from tests.api.programs import socket_to
from tests.config.test_workers import paused, play, wait_for
from tests.support.servers import Kletka, wait_until
from tests.support.visitor import Visitor, start_game

pytestmark = pytest.mark.slow

FULL = 600
# Seconds for which a test keeps its player from moving.
HELD_UP = 3


def site_on(postgres, redis, workers):
    url = postgres.create_site()
    env = {"DATABASE_URL": url, "REDIS_URL": redis.url, "KLETKA_RATE_LIMITS": "off"}
    return Kletka(env, workers=workers)


@pytest.fixture(scope="module")
def one_worker(postgres, redis):
    with site_on(postgres, redis, 1) as site:
        yield site


@pytest.fixture(scope="module")
def two_workers(postgres, redis):
    with site_on(postgres, redis, 2) as site:
        yield site


class Table:
    """A game in which X's clock runs from `begin`."""

    def __init__(self, site):
        self.site = site
        self.x, self.o = Visitor(site), Visitor(site)
        self.id = start_game(self.x, self.o, "5-5", rules="ultimate", clock="10+0")

    def begin(self):
        self._began, self._held_up = time.monotonic(), 0
        self._log_from = len(self.site.log)
        assert self.o.post(f"/games/{self.id}/move/", move="5-1", ply=1).status == 200

    @contextlib.contextmanager
    def socket(self):
        with self.x.socket(f"/ws/games/{self.id}/") as socket:
            wait_for(socket, "data-ply=")
            yield socket

    def wait(self, *steps):
        """X does not move during these steps, nor for some seconds after them."""
        since = time.monotonic()
        for step in steps:
            step()
        time.sleep(HELD_UP)
        self._held_up += time.monotonic() - since

    def charged(self):
        game = self.o.game(self.id)
        assert len(game["moves"]) == 3
        return FULL - game["clocks"]["x"] / 1000

    def assert_lost_under_a_second(self):
        assert self.charged() < time.monotonic() - self._began - self._held_up + 1

    def assert_paid_for_the_wait(self):
        charged = self.charged()
        # A loaded machine has outages of its own. The log rounds them.
        gaps = re.findall(r"was down for ([\d.]+) s", self.site.log[self._log_from :])
        assert charged > self._held_up - sum(float(gap) + 0.1 for gap in gaps)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_restart_and_the_way_back_cost_nothing(number):
    with Kletka() as site:
        table = Table(site)
        with table.socket():
            table.begin()
            site.process.send_signal(number)
            table.wait(lambda: site.process.wait(30), site.start)
        with table.socket() as socket:
            play("1-1", 2, socket, socket)
        table.assert_lost_under_a_second()


def test_death_of_one_worker_costs_its_players_nothing(two_workers):
    table = Table(two_workers)
    victim, survivor = two_workers.worker_pids
    started = two_workers.log.count("Serving on")
    with contextlib.ExitStack() as stack:
        with paused(survivor):
            stack.enter_context(table.socket())
        table.begin()
        os.kill(victim, signal.SIGKILL)
        table.wait()
    with table.socket() as socket:
        play("1-1", 2, socket, socket)
    table.assert_lost_under_a_second()
    wait_until(lambda: two_workers.log.count("Serving on") > started)


def test_short_restart_of_postgresql_costs_nothing(one_worker, postgres):
    table = Table(one_worker)
    with table.socket() as socket:
        table.begin()
        postgres.stop()
        table.wait()
        postgres.start()
        wait_until(lambda: table.o.get("/healthz").status == 200)
        play("1-1", 2, socket, socket)
    table.assert_lost_under_a_second()


def test_hanging_up_gains_nothing(one_worker):
    table = Table(one_worker)
    with table.socket():
        table.begin()
    table.wait()
    with table.socket() as socket:
        play("1-1", 2, socket, socket)
    table.assert_paid_for_the_wait()


@contextlib.contextmanager
def database_of(site):
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as database:
        yield database


@contextlib.contextmanager
def nobody_can_be_identified(site):
    """Moves wait at the door, while the site is up and its sweepers run.

    Gives a function that returns once somebody is waiting.
    """
    with database_of(site) as locker, locker.transaction():
        locker.execute("LOCK django_session, accounts_apitoken")
        yield lambda: wait_until(
            lambda: locker.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone()
        )


def test_wait_behind_ones_own_messages_is_charged(one_worker):
    table = Table(one_worker)
    with table.socket() as socket:
        table.begin()
        with nobody_can_be_identified(one_worker) as someone_waits:
            socket.send('{"action": "seen"}')
            socket.send('{"action": "move", "move": "1-1", "ply": 2}')
            someone_waits()
            table.wait()
        wait_for(socket, 'data-ply="3"')
    table.assert_paid_for_the_wait()


@contextlib.contextmanager
def by_socket(table):
    with table.socket() as socket:
        wait_for(socket, 'id="inbox"')
        yield lambda: play("1-1", 2, socket, socket)


@contextlib.contextmanager
def by_form(table):
    yield lambda: table.x.post(f"/games/{table.id}/move/", move="1-1", ply=2)


def as_bot(table):
    """X becomes a bot. Returns the headers of its requests."""
    script = (
        "from accounts import tokens; from games.models import Game;"
        f"x = Game.objects.get(pk='{table.id}').x; x.kind = 'bot'; x.save();"
        "print(tokens.issue(x, 'tests'))"
    )
    token = table.site.manage("shell", "-v0", "-c", script).stdout.strip()
    return {"Authorization": f"Bearer {token}"}


@contextlib.contextmanager
def by_api(table):
    url, body = f"{table.site.url}/api/games/{table.id}/move/", b'{"move": "1-1", "ply": 2}'
    request = Request(url, body, as_bot(table) | {"Content-Type": "application/json"})
    yield lambda: build_opener(ProxyHandler({})).open(request, timeout=60).close()


@contextlib.contextmanager
def by_api_socket(table):
    with socket_to(table.site, as_bot(table)) as socket:
        wait_for(socket, '"type": "game"')

        def move():
            socket.send(json.dumps({"action": "move", "game": table.id, "move": "1-1", "ply": 2}))
            wait_for(socket, '"ply": 3')

        yield move


# X is left with the time that they have used, and so the deadline is now.
RUN_OUT = """
    UPDATE games_game SET x_cut_off_at = NULL, deadline = now(),
        x_time = greatest(0, extract(epoch FROM now() - turn_started_at)) * 1000 + 10
    WHERE id = %s
"""
MOVE_IS_WAITING = """
    SELECT 1 FROM games_process WHERE answered_until > %s AND stamped_at - answered_until > '2 s'
"""


@pytest.mark.parametrize("door", [by_socket, by_form, by_api, by_api_socket])
def test_move_that_waits_in_one_worker_is_flagged_by_neither(two_workers, door):
    table = Table(two_workers)
    with door(table) as move, ThreadPoolExecutor() as thread, database_of(two_workers) as database:
        table.begin()
        with nobody_can_be_identified(two_workers):
            since = datetime.now(UTC)
            moving = thread.submit(move)
            wait_until(lambda: database.execute(MOVE_IS_WAITING, [since]).fetchone())
            database.execute(RUN_OUT, [table.id])
            time.sleep(HELD_UP)
        moving.result()
    game = table.o.game(table.id)
    assert (game["status"], len(game["moves"])) == ("playing", 3)
