"""No door does costly work on a text before it has checked its length."""

import re
import unicodedata
from copy import deepcopy
from functools import cache
from urllib.parse import quote

import pytest
from django.contrib import admin
from django.db import transaction
from django.test import Client
from django.urls import reverse

from core.limits import LONGEST_INPUT
from tests.access.scene import Scene
from tests.access.table import DOORS
from tests.support.players import client_of, make_player
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow

# Django's own bound on a URL. Combining marks in the wrong order are sorted in quadratic time,
# but so many of them take only a few milliseconds.
HARMLESS = 2048
FIELDS = """
    username password1 password2 login password oldpassword email code next name former nickname
    player opponent q prefix cursor move moves start rules clock pool phrase token page theme
    text endpoint
"""


def not_normal(length):
    """Only lengths are watched. More combining marks would just be slow to put in a URL."""
    return "a" * (length - 2) + "\u0301\u0316"


@pytest.fixture
def scene(db):
    scene = Scene()
    scene.cookies_of = cache(lambda player: client_of(player).cookies)
    return scene


@pytest.fixture
def normalised(monkeypatch):
    """The lengths of all the texts that were normalised."""
    lengths, normalize = [0], unicodedata.normalize

    def spy(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", spy)
    return lengths


def requests_of(scene):
    """Each door of the table with its owner's credentials, and each list of the admin."""
    scene.make_bots()
    for door in DOORS:
        method, path = door.request.format(**scene.names).split()
        yield scene.alice, method, path.partition("?")[0]
    for page in "signup", "login", "password/reset":
        yield None, "POST", f"/accounts/{page}/"
    for page in "email", "password/change", "reauthenticate", "2fa/reauthenticate":
        yield scene.alice, "POST", f"/accounts/{page}/"
    yield None, "POST", "/join/"
    yield None, "POST", "/analysis/"
    yield None, "POST", "/tournaments/{lesson}/join/".format(**scene.names)
    root = make_player("root", is_staff=True, is_superuser=True)
    for opts in (model._meta for model in admin.site._registry):
        yield root, "GET", reverse(f"admin:{opts.app_label}_{opts.model_name}_changelist")
    for page in "change", "password", "do/rename":
        yield root, "POST", f"/admin/accounts/player/{scene.carol.pk}/{page}/"


def send(scene, player, method, path, fields):
    client, options = Client(), {}
    client.cookies = deepcopy(scene.cookies_of(player))
    with transaction.atomic():
        if path.startswith("/api/"):
            options["headers"] = {"Authorization": f"Bearer {scene.tokens[scene.alice]}"}
            options |= {} if method == "GET" else {"content_type": "application/json"}
        response = getattr(client, method.lower())(path, fields, **options)
        transaction.set_rollback(True)
    return response


def test_every_door_refuses_an_overlong_field_unread(scene, normalised):
    fields = {"nickname": not_normal(LONGEST_INPUT + 2)}
    for player, method, path in requests_of(scene):
        response = send(scene, player, method, path, fields)
        assert response.status_code == 400, path
        assert ("too long" if path.startswith("/api/") else "too large") in response.text, path
    assert max(normalised) < HARMLESS


def test_no_door_normalises_a_long_field_that_the_guard_lets_by(scene, normalised):
    text = not_normal(HARMLESS + 200)
    # urlsplit normalises the host.
    texts = text, f"https://{text}"
    plain, links = (dict.fromkeys(FIELDS.split(), each) | {"action_add": ""} for each in texts)
    valid = {"rules": "classic", "clock": "1+0", "ply": 2}
    forms, searches = [plain, plain | valid, links | valid], [{"q": each} for each in texts]
    for player, method, path in requests_of(scene):
        # The admin's lists refuse any parameter but their own.
        is_list = path.startswith("/admin/") and method == "GET"
        for sent in searches if is_list else forms:
            assert send(scene, player, method, path, sent).status_code < 500, path
        if (named := re.sub("bob|dana|a-key|ultimate", quote(text), path)) != path:
            assert send(scene, player, method, named, {}).status_code < 500, path
        assert max(normalised) < HARMLESS, path


def test_an_overlong_path_is_refused(client, db):
    assert client.get(f"/players/{'a' * LONGEST_INPUT}/").status_code == 400


def test_a_request_cannot_choose_a_slow_codec(client, db):
    page = client.get("/players/?q=b-", headers={"Content-Type": "text/plain; charset=punycode"})
    assert page.wsgi_request.GET["q"] == "b-"


def test_a_socket_refuses_an_overlong_message_that_comes_in_parts(live_site):
    with Visitor(live_site).socket("/ws/site/") as socket:
        socket.send(['{"action": "', *["a" * 4000] * 3, '"}'])
        while "This message is too long" not in socket.recv(timeout=20):
            pass


def test_an_imported_games_tags_are_cut_before_they_are_shown(alice, normalised):
    """`truncatechars` normalises the whole of its text."""
    text, client = not_normal(HARMLESS + 200), client_of(alice)
    page = client.post("/imports/", {"text": f'[X "{text}"]\n[Event "{text}"]\n5-5'}, follow=True)
    assert page.request["PATH_INFO"] == f"/imports/{alice.imports.get().pk}/"
    client.get("/imports/")
    assert max(normalised) < HARMLESS
