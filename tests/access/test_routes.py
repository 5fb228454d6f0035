import re
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from asgiref.sync import async_to_sync
from django.core.cache import cache
from django.db import connection, transaction
from django.urls import get_resolver, resolve

from games.api.services import BOT_ACTIONS
from games.play.services.actions import ACTIONS
from tests.access.scene import SECRETS, STRANGERS, Scene
from tests.access.table import BOT_GAME_ACTIONS, DOORS, GAME_ACTIONS, SOCKETS

pytestmark = pytest.mark.slow


@pytest.fixture
def scene(clock):
    """Time stands still, or its seeks would lapse during a long test."""
    return Scene()


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        yield from (
            routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]
        )


def is_turned_away(response):
    sent_to_log_in = "/login/" in response.get("Location", "")
    return response.status_code in (401, 403, 404) or sent_to_log_in


@async_to_sync
async def text_of(response):
    chunks = [chunk async for chunk in response] if response.streaming else [response.content]
    return b"".join(chunks).decode(errors="replace")


@contextmanager
def recorded_writes():
    """Most requests only read, and comparing the rows takes longer than they do."""
    writes = []

    def record(execute, sql, *rest):
        if not sql.startswith(("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK")):
            writes.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(record):
        yield writes


def is_let_in(scene, before, who, method, path, data):
    """Whether `who` is let in. Whatever the request did is checked, and then undone."""
    with transaction.atomic():
        client, token = scene.credentials(who)
        scene.lapse(who, client)
        options = {}
        if path.startswith("/api/"):
            options["headers"] = {"Authorization": f"Bearer {token}"} if token else {}
            options |= {"content_type": "application/json"} if method == "POST" else {}
        with recorded_writes() as writes:
            response = getattr(client, method.lower())(path, data or {}, **options)
            text = text_of(response)
        assert response.status_code < 500
        if who != "owner":
            assert not writes or scene.what_is_hers() == before, who
            assert not [secret for secret in SECRETS if secret in text], who
        transaction.set_rollback(True)
    return not is_turned_away(response)


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
@pytest.mark.parametrize("is_api", [False, True], ids=["pages", "api"])
def test_each_route_lets_in_exactly_whom_it_should(scene, subtests, is_api):
    if is_api:
        scene.make_bots()
    before = scene.what_is_hers()
    for door in DOORS:
        method, path = door.request.format(**scene.names).split()
        if path.startswith("/api/") == is_api:
            with subtests.test(door.request):
                cache.clear()
                everyone = ("owner", *STRANGERS)
                let_in = {
                    who
                    for who in everyone
                    if is_let_in(scene, before, who, method, path, door.data)
                }
                assert let_in == door.lets_in


def test_admin_lets_in_none_of_them(scene):
    paths = [route for route in routes() if route.startswith("admin/") and "login" not in route]
    assert len(paths) > 20
    for route in paths:
        path = "/" + re.sub(r"\(\?P<app_label>.*?\)", "games", route)
        path = re.sub(r"\(\?P<url>.*?\)|<.*?>", "1", path).rstrip("$")
        for who in ("owner", *STRANGERS):
            client, _ = scene.credentials(who)
            with transaction.atomic():
                scene.lapse(who, client)
                response = client.get(path)
                # Redirects are followed by hand, to spare drawing the log-in page each time.
                for _hop in range(3):
                    if response.get("Location", "").startswith("/admin/"):
                        response = client.get(response["Location"])
                transaction.set_rollback(True)
            sent_to = urlsplit(response.get("Location", "")).path
            assert response.status_code == 403 or sent_to == "/accounts/login/", (who, path)


def test_no_route_or_action_is_missing_from_the_table(scene):
    # Imported late: it compresses the static files, which would delay each worker's start.
    from config.asgi import websocket_urlpatterns

    paths = [urlsplit(door.request.format(**scene.names).split()[1]).path for door in DOORS]
    assert {resolve(path).route for path in paths} == {
        route for route in routes() if not route.startswith("admin/")
    }
    assert set(GAME_ACTIONS) == set(ACTIONS)
    assert set(BOT_GAME_ACTIONS) == set(BOT_ACTIONS)
    assert {re.search("ws/[^(]*", str(p.pattern))[0] for p in websocket_urlpatterns} == SOCKETS
