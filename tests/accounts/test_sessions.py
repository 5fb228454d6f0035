"""A session lasts as long as it is used, and a log-in breaks no other tab."""

import re

import pytest
from django.conf import settings
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from tests.accounts.helpers import log_in, new_account, new_guest, player_of, sign_up
from tests.notices.helpers import slow_game
from tests.play.helpers import stored
from tests.support.players import client_of
from tests.tournaments.support import make_event

pytestmark = pytest.mark.usefixtures("clock")

YEAR = 365 * 24 * 3600
FIELD = 'name="had_player"'


def logged_in():
    new_account("erin")
    client = Client()
    log_in(client, "erin")
    return client


@pytest.mark.parametrize("make_client", [new_guest, logged_in])
def test_player_who_keeps_coming_is_known_after_a_year(clock, make_client):
    client = make_client()
    player = player_of(client)
    for _visit in range(3):
        clock.advance(days=200)
        assert client.get("/rules/").cookies["sessionid"]["max-age"] == YEAR
    assert player_of(client) == player
    clock.advance(days=366)
    assert player_of(client) is None


def test_language_and_theme_are_renewed_with_the_session(clock):
    client = new_guest()
    client.post("/settings/language/", {"language": "ru"})
    client.post("/settings/theme/", {"theme": "dark"})
    clock.advance(days=200)
    sent = client.get("/rules/").cookies
    renewed = [(sent[name].value, sent[name]["max-age"]) for name in ("django_language", "theme")]
    assert renewed == [("ru", YEAR), ("dark", YEAR)]


def test_session_is_written_once_a_day(clock):
    client = new_guest()
    with CaptureQueriesContext(connection) as queries:
        for _hour in range(30):
            clock.advance(hours=1)
            client.get("/offline/")
            client.get("/notices/")
        writes = [each for each in queries if 'UPDATE "django_session"' in each["sql"]]
    assert len(writes) == 1


def test_visitor_gets_no_session(client):
    assert "sessionid" not in client.get("/rules/").cookies


def test_page_is_shown_though_its_session_cannot_be_renewed(clock, monkeypatch):
    def refuse(*args, **kwargs):
        raise UpdateError

    client = new_guest()
    clock.advance(days=2)
    monkeypatch.setattr("django.contrib.sessions.backends.db.SessionStore.save", refuse)
    assert client.get("/rules/").status_code == 200


def test_request_that_a_log_in_overtook_leaves_the_new_cookie_alone():
    client, late = new_guest(), Client()
    late.cookies["sessionid"] = client.cookies["sessionid"].value
    sign_up(client, "erin")
    assert "sessionid" not in late.get("/rules/").cookies
    assert client.post("/accounts/logout/").cookies["sessionid"].value == ""


@pytest.fixture
def old_tab(bob):
    """A guest who has signed up, their game, and the token on a page from before."""
    client = new_guest()
    game = slow_game(player_of(client), bob)
    token = {"csrfmiddlewaretoken": str(client.get("/rules/").context["csrf_token"])}
    client.handler.enforce_csrf_checks = True
    assert sign_up(client, "erin", **token).status_code == 302
    return client, game, token


def test_move_is_played_from_a_page_that_the_guest_opened(old_tab):
    client, game, token = old_tab
    client.post(f"/games/{game.id}/move/", {"move": "1-1", "ply": 2, **token})
    assert stored(game).ply == 3


def test_guests_token_is_good_for_a_day_and_never_for_the_accounts_settings(old_tab, clock):
    client, game, token = old_tab
    resign = f"/games/{game.id}/resign/"
    assert client.post("/settings/", token).status_code == 403
    for forged in ("a" * 64, "short", "я" * 64):
        assert client.post(resign, {"csrfmiddlewaretoken": forged}).status_code == 403
    clock.advance(hours=25)
    assert client.post(resign, token).status_code == 403


def test_log_in_that_an_earlier_release_stored_still_holds(client, alice):
    client.force_login(alice, backend="accounts.backends.PlayerBackend")
    assert player_of(client) == alice


@pytest.mark.parametrize(
    ("page", "action", "data"),
    [
        ("/", "/seek/new/", {"pool": "any"}),
        ("/games/new/", "/games/new/", {"rules": "ultimate", "opponent": "link"}),
        ("/imports/", "/imports/", {"text": "5-5 5-1"}),
        ("/puzzles/run/", "/puzzles/run/", {}),
        ("/settings/", "/settings/", {"confirm_moves": "on"}),
    ],
)
def test_form_is_refused_once_its_session_has_ended(alice, page, action, data):
    tab = client_of(alice)
    assert FIELD in tab.get(page).text
    Session.objects.all().delete()
    answer = tab.post(action, {**data, "had_player": "on"}, follow=True)
    assert "You have been logged out" in answer.text
    assert not Player.objects.filter(kind="guest").exists()
    assert FIELD not in tab.get(page).text


def test_class_door_says_that_the_session_has_ended_and_asks_again(alice):
    event = make_event(players=[], private=True)
    tab, url = client_of(alice), event.get_absolute_url()
    assert FIELD in tab.get(url).text
    Session.objects.all().delete()
    page = tab.post(f"{url}join/", {"nickname": "Vera", "had_player": "on"}).text
    assert "You have been logged out" in page
    assert ('value="Vera"' in page, FIELD in page, event.entries.count()) == (True, False, 0)


def test_every_form_that_starts_a_game_has_the_field():
    form = re.compile(r"<form[^>]*url '(?:new_game|begin_seek)'.*?</form>", re.DOTALL)
    templates = (settings.BASE_DIR / "templates").rglob("*.html")
    forms = [found for path in templates for found in form.findall(path.read_text())]
    assert forms
    assert [each for each in forms if "player_field" not in each] == []
