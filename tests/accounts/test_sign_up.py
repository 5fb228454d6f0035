from html import unescape

import pytest
from django.test import Client

from accounts.models import Player, PlayerManager
from tests.accounts.helpers import log_in, new_account, new_guest, player_of, sign_up

pytestmark = pytest.mark.django_db


def test_sign_up_needs_no_email_and_logs_the_player_in(client):
    assert sign_up(client, "Крестик").url == "/"
    assert player_of(client).username == "Крестик"


def test_sign_up_says_that_without_an_email_only_staff_can_reset(client):
    assert "Without an email, only the site’s staff" in client.get("/accounts/signup/").text


def test_an_email_needs_no_confirming_first(as_alice):
    assert player_of(as_alice).email == "alice@example.com"


@pytest.mark.parametrize("name", ["сор", "СОР", "cop", "C0P", "ｃｏｐ"])
def test_a_lookalike_of_a_taken_name_is_refused(client, name):
    new_account("Сор")
    assert "is taken" in sign_up(client, name).text
    assert player_of(client) is None


def test_the_loser_of_a_race_for_a_name_is_told(as_bob, client, monkeypatch):
    monkeypatch.setattr(PlayerManager, "resembling", lambda self, name: self.none())
    assert "is taken" in sign_up(client, "B0b").text
    assert Player.objects.count() == 1


def test_a_guests_old_cookie_does_not_open_the_account():
    client = new_guest()
    old = Client()
    old.cookies["sessionid"] = client.cookies["sessionid"].value
    sign_up(client, "alice")
    assert player_of(old) is None


def test_a_refused_sign_up_leaves_the_guest_a_guest():
    client = new_guest()
    sign_up(client, "alice", password2="something else")
    assert player_of(client).kind == "guest"


def test_an_invitation_survives_the_way_from_log_in_to_sign_up(client):
    to_sign_up = "/accounts/signup/?next=%2Fgames%2Fabc%2F"
    login_page = unescape(client.get("/accounts/login/?next=/games/abc/").text)
    assert to_sign_up in login_page
    assert "/accounts/signup/?next=/games/abc/" in login_page
    assert 'name="next" value="/games/abc/"' in client.get(to_sign_up).text
    assert sign_up(client, "alice", next="/games/abc/").url == "/games/abc/"


def test_next_never_leads_to_another_site(as_bob, client):
    assert log_in(client, "bob", next="https://example.com/").url == "/"


def test_a_classroom_signs_up_from_one_address():
    for pupil in range(35):
        new_account(f"pupil{pupil}")
    assert Player.objects.count() == 35
