import argparse
import logging
import socket
from typing import Any

import redis
from channels.routing import get_default_application
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection, connections

from accounts import mail
from config.alerts import mails
from config.environment import setting, whole_number
from config.management.checks import require_database
from config.server import greeting, process, workers
from config.server.listener import listen
from config.sqlite.lock import lock_database
from core import network
from games.computer.workers import compile_ahead
from games.play.timing import waking

logger = logging.getLogger("config.server")


class Command(BaseCommand):
    help = (
        "Migrates the database and serves the site until SIGINT or SIGTERM."
        " With --demo, it serves a site of sample players and games, apart from the real one."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network too")
        parser.add_argument("--port", type=int, help="by default the variable PORT, or else 8000")
        parser.add_argument(
            "--workers", type=int, default=1, help="more than one needs PostgreSQL and Redis"
        )
        # The descriptor of the listening socket, which a worker inherits from its parent.
        parser.add_argument("--worker-on", type=int, help=argparse.SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        process.share_one_arena()
        if options["worker_on"] is not None:
            _serve(socket.socket(fileno=options["worker_on"]), as_worker=True)
            return
        if options["port"] is None:
            options["port"] = setting("PORT", whole_number(0, 65535), "8000")
        _check_options(options["port"], options["workers"])
        process.raise_open_file_limit()
        listener = listen(options["host"], options["port"])
        _require_redis()
        require_database()
        lock_database()
        self.prepare_database()
        waking.note_crash()
        self.announce(listener)
        connections.close_all()
        self.stdout.flush()
        if settings.COMPILE_AHEAD:
            compile_ahead()
        if options["workers"] == 1:
            _serve(listener, as_worker=False)
        else:
            connection.close_pool()  # type: ignore[attr-defined]
            mails.start_in_supervisor()
            workers.supervise(options["workers"], listener)

    def prepare_database(self) -> None:
        call_command("migrate", interactive=False, verbosity=0)

    def announce(self, listener: socket.socket) -> None:
        if mail.writes_to_files():
            logger.warning("No KLETKA_MAIL_URL: mail is kept in %s.", settings.DATA_DIR / "mail")
        greeting.greet(self.stdout, listener)
        if advice := greeting.first_staff_advice():
            self.stdout.write(advice)


def _serve(listener: socket.socket, *, as_worker: bool) -> None:
    # Imported late: a parent of workers has no use for Twisted's reactor.
    from config.server.site_server import SiteServer

    network.set_listener(listener)
    server = SiteServer(get_default_application(), listener)
    workers.on_stop_signal(server.request_stop)
    if as_worker:
        workers.on_parent_death(server.request_stop)
    layer = "Redis" if settings.REDIS_URL else "the in-process channel layer"
    logger.info("Serving on %s and %s.", connection.display_name, layer)
    process.freeze_loaded_objects()
    server.run()
    logger.info("Stopped.")


def _check_options(port: int, worker_count: int) -> None:
    if not 0 <= port <= 65535:
        raise CommandError("--port must be from 0 to 65535.")
    if not 1 <= worker_count <= 256:
        raise CommandError("--workers must be from 1 to 256.")
    if worker_count > 1 and not (connection.vendor == "postgresql" and settings.REDIS_URL):
        raise CommandError(
            "Several workers share their games through PostgreSQL and Redis. "
            "Set both DATABASE_URL and REDIS_URL, or leave out --workers."
        )


def _require_redis() -> None:
    if not settings.REDIS_URL:
        return
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=3) as client:
            client.ping()
    except (redis.RedisError, TypeError, ValueError) as error:
        raise CommandError(f"Cannot reach the Redis of REDIS_URL: {error}") from error
