"""Fixtures that start a server: the site, a PostgreSQL or a Redis."""

import os
import uuid
from contextlib import contextmanager, suppress

import pytest
from django.core.management import call_command
from django.test import Client
from websockets.exceptions import WebSocketException

from tests.support.servers import Kletka, Postgres, Redis, database_env, find_program
from tests.support.sharing import shared
from tests.support.sockets import Tab


@pytest.fixture(scope="session")
def require():
    """Skips a test whose program is missing, except in CI, where that would hide it."""

    def require(program):
        if not find_program(program):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed.")

    return require


@pytest.fixture(scope="module")
def postgres(require):
    require("initdb")
    with Postgres(for_sites=True) as server:
        yield server


@pytest.fixture(scope="module")
def redis(require):
    require("redis-server")
    with Redis() as server:
        yield server


@pytest.fixture
def empty_postgres(postgres):
    return postgres.create_database(f"site_{uuid.uuid4().hex}")


@contextmanager
def _serve_test_database():
    with Kletka(database_env()) as server:
        yield server
    # Its periodic tasks went on writing after the last test's rows were cleared.
    call_command("flush", interactive=False, verbosity=0)


@pytest.fixture
def live_site(transactional_db):
    """A real daphne on the test database."""
    server = shared("live_site", _serve_test_database)
    if server.process.poll() is not None:
        server.start()
    seen = len(server.log)
    yield server
    # A socket that was opening may still write. These queue behind it, before the rows are cleared.
    for _step in range(2):
        with (
            suppress(OSError, WebSocketException),
            Tab(server, "/ws/games/00000000/", Client()) as tab,
        ):
            tab.socket.recv(60)
    if "Traceback" in (log := server.log[seen:]):
        pytest.fail(f"The server logged a fault:\n{log}", pytrace=False)
