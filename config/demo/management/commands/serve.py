import ipaddress
import os
import socket
import time
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from config.demo import events, history, live, players
from config.management.commands import serve
from config.server import greeting
from core import network, publishing
from games.computer import workers
from games.models import Game

# Seconds from the command's start, after which a slow machine leaves the other games for later.
FILL_FOR = 14


class Command(serve.Command):
    """`config.cli` chooses the demo's settings, and so this command, when it sees --demo."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not _is_loopback(options["host"]):
            raise CommandError("The demo is for this computer only. Leave out --host, or --demo.")
        if options["workers"] != 1:
            raise CommandError("The demo is one process. Leave out --workers.")
        # The backup's process inherits the demo's folder, and must not add "-demo" to it again.
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
        live.register()
        super().handle(*args, **options)

    def prepare_database(self) -> None:
        deadline = time.monotonic() + FILL_FOR
        # A new install's engine compiles meanwhile.
        workers.pool.wake()
        filled = settings.DATA_DIR / "filled"
        if filled.exists():
            super().prepare_database()
            return
        self.stdout.write("Playing the demo's first games. It takes about 15 seconds.")
        self.stdout.flush()
        # An interrupted start may have left half a database.
        connection.close()
        for suffix in ("", "-wal", "-shm"):
            Path(f"{settings.SQLITE_FILE}{suffix}").unlink(missing_ok=True)
        super().prepare_database()
        # Nobody listens yet. The server puts its own outbox here as it starts.
        publishing.outbox = lambda message: None
        history.fill(deadline)
        filled.touch()

    def announce(self, listener: socket.socket) -> None:
        greeting.greet(self.stdout, listener)
        url = network.http_url(*listener.getsockname()[:2])
        arena = events.keep_arena_running().get_absolute_url()
        player, staff = (
            f"{name}, password {players.password(name)}" for name in (players.PLAYER, players.STAFF)
        )
        self.stdout.write(
            f"It is a demo, with {Game.objects.count()} sample games so far.\n"
            f"  As a guest:  join the arena at {url}{arena}\n"
            f"               or see a finished series at {url}{events.cup_address()}\n"
            f"  As a player: log in as {player}\n"
            f"  As staff:    log in as {staff}, at {url}/admin/\n"
            f"Its data is in {settings.DATA_DIR}. Delete that folder to start afresh."
        )


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False
