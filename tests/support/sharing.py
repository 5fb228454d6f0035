"""Keeps a server or a browser up for as long as one test after another asks for its fixture.

A session scope would not do: the server's periodic tasks would meddle in the games of other
tests, and Playwright's event loop would stop them from running their own.
"""

from contextlib import ExitStack

import pytest

SHARED_FIXTURES = ("browser", "live_site")

_NEXT_TEST = pytest.StashKey()
_running = {}


def shared(fixture, start):
    """The value of the context manager `start()`, which is entered only if none is running."""
    if fixture not in _running:
        stack = ExitStack()
        _running[fixture] = stack.enter_context(start()), stack
    return _running[fixture][0]


def pytest_itemcollected(item):
    """Tests with a fixture of their module's go to one worker, so that it is set up once."""
    definitions = item._fixtureinfo.name2fixturedefs.values()
    if any(each[-1].scope == "module" for each in definitions):
        item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}-{item.path.stem}"))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Workers take tests in this order, and the last are short, so that all end together."""

    def place(item):
        browser, site = (fixture in item.fixturenames for fixture in SHARED_FIXTURES)
        is_short = item.path.parent.name in ("engine", "notation", "rules")
        # The tour keeps the cores busy while the tests of sockets wait for their clocks.
        is_tour = item.path.name == "test_every_page.py"
        # By name and not by folder, which mixes tests that compute with those that wait.
        return is_short, browser or site, not is_tour, browser, site, item.path.name, item.path

    items.sort(key=place)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item, nextitem):
    item.stash[_NEXT_TEST] = nextitem


@pytest.fixture(autouse=True)
def _stop_what_the_next_test_does_not_use(request, django_db_blocker):
    yield
    following = request.node.stash[_NEXT_TEST]
    for fixture in SHARED_FIXTURES:
        if fixture in _running and not (following and fixture in following.fixturenames):
            with django_db_blocker.unblock():
                _running.pop(fixture)[1].close()
