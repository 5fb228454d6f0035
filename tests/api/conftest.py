import pytest

from tests.api.programs import Program, make_bot


@pytest.fixture
def robot(db):
    return make_bot("robot")


@pytest.fixture
def program(robot):
    return Program(robot)
