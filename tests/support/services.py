"""Fixtures for tests that start a PostgreSQL or a Redis of their own."""

import os
import uuid

import pytest

from tests.support.servers import Postgres, Redis, find_program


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
    with Postgres() as server:
        yield server


@pytest.fixture(scope="module")
def redis(require):
    require("redis-server")
    with Redis() as server:
        yield server


@pytest.fixture
def empty_postgres(postgres):
    return postgres.create_database(f"site_{uuid.uuid4().hex}")
