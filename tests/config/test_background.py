"""What a server does while nobody says a word to it."""

import contextlib
import socket
import sqlite3
import subprocess
import sys

import pytest

from games.models import Pulse
from tests.support.servers import ROOT, Kletka, wait_until
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow

QUICK_PINGS = f"""
import sys; sys.path.insert(0, {str(ROOT)!r})
from config.cli import main
import django, os
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
from config.server import site_server, sockets
sockets.PING_AFTER_SECONDS, sockets.PONG_WITHIN_SECONDS = 1, 2
main()
"""


class Runserver(Kletka):
    def _launch(self, **streams):
        command = [*self.command, "runserver", str(self.port)]
        return subprocess.Popen(command, env=self.env, cwd=self.folder, **streams)

    def _is_ready(self):
        return self.is_listening()

    def stop(self):
        self.kill()  # Django's reloader leaves its child behind on SIGTERM.


class Uvicorn(Kletka):
    program = ("uvicorn",)

    def _launch(self, **streams):
        options = ["--port", str(self.port), "config.asgi:application"]
        command = [sys.executable, "-m", *self.program, *options]
        return subprocess.Popen(command, env=self.env, cwd=ROOT, **streams)

    def _is_ready(self):
        return self.is_listening()


class UvicornWithoutLifespan(Uvicorn):
    program = ("uvicorn", "--lifespan", "off")


class Daphne(Uvicorn):
    program = ("daphne",)


def wait_for_a_pulse(site):
    with contextlib.closing(sqlite3.connect(site.folder / "data/kletka.sqlite3")) as database:
        wait_until(lambda: database.execute(f"SELECT * FROM {Pulse._meta.db_table}").fetchall())


@pytest.mark.parametrize("server", [Kletka, Runserver, Daphne, Uvicorn])
def test_sweeper_runs_before_anyone_connects(server):
    with server() as site:
        wait_for_a_pulse(site)
        assert Visitor(site).get("/healthz").status == 200


def test_without_lifespan_events_the_first_request_starts_the_sweeper():
    with UvicornWithoutLifespan() as site:
        Visitor(site).get("/rules/")
        wait_for_a_pulse(site)


def test_under_uvicorn_the_computer_moves_and_the_page_is_told():
    with Uvicorn() as site:
        player = Visitor(site)
        game_id = player.new_game(opponent="computer", rules="classic", side="x")
        with player.socket(f"/ws/games/{game_id}/") as game:
            game.send('{"action": "move", "move": "5", "ply": "0"}')
            while 'data-ply="2"' not in game.recv(timeout=60):
                pass
        site.stop()
        assert "Application shutdown complete" in site.log
        assert "Traceback" not in site.log


def test_socket_that_answers_no_pings_is_closed_and_one_that_does_is_kept():
    with (
        Kletka(command=[sys.executable, "-c", QUICK_PINGS]) as site,
        Visitor(site).socket("/ws/lobby/") as alive,
        socket.create_connection(("127.0.0.1", site.port), timeout=30) as dead,
    ):
        dead.sendall(
            f"GET /ws/lobby/ HTTP/1.1\r\nHost: 127.0.0.1:{site.port}\r\nOrigin: {site.url}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        assert dead.recv(12) == b"HTTP/1.1 101"
        with contextlib.suppress(ConnectionResetError):
            while dead.recv(65536):
                pass
        assert alive.ping().wait(10)


@pytest.fixture(scope="module")
def first_server():
    with Kletka() as site:
        yield site


@pytest.mark.parametrize("server", [Kletka, Daphne, Uvicorn])
def test_second_server_on_one_sqlite_file_is_refused(first_server, server):
    second = server({"KLETKA_DATA_DIR": first_server.folder / "data"})
    second._is_ready = lambda: True  # It may or may not get as far as listening.
    with second:
        assert second.process.wait(120) == 1
        assert f"Another Kletka (process {first_server.pid}) is already running" in second.log
    assert Visitor(first_server).get("/healthz").status == 200
