import pytest

from tests.puzzles.support import load_all, puzzle_where
from tests.support.players import client_of


@pytest.fixture
def puzzle(db):
    """A win in three."""
    return puzzle_where()


@pytest.fixture
def all_puzzles(db):
    load_all()


@pytest.fixture
def tab(alice):
    return client_of(alice)
