import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.contrib.auth.models import Permission
from django.test import Client

from accounts.models import Player, Report
from tests.accounts.helpers import new_account, player_of
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.django_db

PLAYERS = "/admin/accounts/player/"
REPORTS = "/admin/accounts/report/"


@pytest.fixture
def moderator():
    player = Player.objects.create_user("moderator", is_staff=True)
    player.user_permissions.set(Permission.objects.filter(content_type__app_label="accounts"))
    client = Client()
    client.force_login(player)
    return client


def act(client, page, action, *rows):
    selected = [row.pk for row in rows]
    return client.post(page, {"action": action, "_selected_action": selected}, follow=True)


def test_staff_close_and_reopen_an_account(moderator, as_bob):
    bob = player_of(as_bob)
    assert "Closed 1 account." in act(moderator, PLAYERS, "close_accounts", bob).text
    assert player_of(as_bob) is None
    act(moderator, PLAYERS, "reopen_accounts", bob)
    assert Player.objects.get(pk=bob.pk).is_active


def test_a_moderator_cannot_close_staff_or_the_computer(moderator):
    spared = (
        player_of(moderator),
        Player.objects.create_superuser("root"),
        Player.objects.computer(1),
    )
    assert "Closed 0 accounts." in act(moderator, PLAYERS, "close_accounts", *spared).text


def test_a_moderator_cannot_become_a_superuser(moderator, as_bob):
    root, bob = Player.objects.create_superuser("root"), player_of(as_bob)
    assert moderator.get(f"{PLAYERS}{root.pk}/password/").status_code == 403
    moderator.post(f"{PLAYERS}{bob.pk}/change/", {"username": "robert", "is_superuser": "on"})
    bob.refresh_from_db()
    assert (bob.username, bob.is_superuser) == ("bob", False)


@pytest.mark.parametrize(("name", "cause"), [("aIice", "is taken"), ("guest-1", "a guest")])
def test_a_new_name_obeys_the_same_rules(moderator, as_alice, as_bob, name, cause):
    url = f"{PLAYERS}{player_of(as_bob).pk}/do/rename/"
    assert cause in moderator.post(url, {"name": name, "former": "bob"}).text


def test_search_ignores_cyrillic_case(moderator):
    new_account("Крестик")
    assert "Крестик" in moderator.get(PLAYERS, {"q": "крестик"}).text


def test_a_report_leads_to_closing_the_account(moderator, as_alice, as_bob):
    as_alice.post("/players/bob/report/", {"reason": "cheating", "text": "Too good."})
    report = Report.objects.get()
    assert "Too good." in moderator.get(f"{REPORTS}{report.pk}/change/").text
    act(moderator, REPORTS, "close_reported", report)
    assert player_of(as_bob) is None
    assert Report.objects.get().handled


def test_staff_can_remove_a_second_factor_but_not_read_it(alice):
    secret = generate_totp_secret()
    page = f"/admin/mfa/authenticator/{TOTP.activate(alice, secret).instance.pk}"
    staff = client_of(make_player("root", is_staff=True, is_superuser=True))
    shown = staff.get(f"{page}/change/").text
    assert "alice" in shown
    assert secret not in shown
    staff.post(f"{page}/delete/", {"post": "yes"})
    assert not alice.authenticator_set.exists()
