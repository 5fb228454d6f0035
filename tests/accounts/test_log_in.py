import time

import pytest
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.test import Client

from accounts import standing
from accounts.models import Player
from tests.accounts.helpers import PASSWORD, link_in, log_in, new_account, new_guest, player_of

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "a fresh page 9"


def confirm_password(client):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})


def test_log_in_ignores_cyrillic_case(client):
    new_account("Крестик")
    log_in(client, "кРЕСТИК")
    assert player_of(client).username == "Крестик"


def test_a_wrong_password_is_refused(as_bob, client):
    assert "password is wrong" in log_in(client, "bob", "not the password").text
    assert player_of(client) is None


def test_spellings_of_a_name_share_one_count_of_wrong_guesses(as_bob, client):
    for name in ["b0b", "BOB", "bób", "ｂob", "b\u200bob"] * 2:
        log_in(client, name, "not the password")
    assert "Too many failed" in log_in(client, "bob").text


def test_log_out_ends_the_session(as_bob):
    as_bob.post("/accounts/logout/")
    assert player_of(as_bob) is None


def test_a_guest_who_logs_in_plays_as_the_account(as_bob):
    client = new_guest()
    log_in(client, "bob")
    assert player_of(client).username == "bob"


def test_a_closed_account_is_shut_out_until_it_is_reopened(as_bob, client):
    bob = player_of(as_bob)
    standing.close(bob)
    assert player_of(as_bob) is None
    assert log_in(client, "bob").url == "/accounts/inactive/"
    standing.reopen(bob)
    log_in(client, "bob")
    assert player_of(client) == bob


def test_a_new_password_logs_other_devices_out(as_bob, client):
    log_in(client, "bob")
    change = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    as_bob.post("/accounts/password/change/", change)
    assert player_of(as_bob).check_password(NEW_PASSWORD)
    assert player_of(client) is None


def test_an_address_given_at_sign_up_resets_the_password(as_alice, client, mailoutbox):
    client.post("/accounts/password/reset/", {"email": "Alice@example.com"})
    form_url = client.get(link_in(mailoutbox[-1])).url
    client.post(form_url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert player_of(client).check_password(NEW_PASSWORD)


def test_an_address_added_later_counts_once_its_link_is_opened(as_bob, mailoutbox):
    confirm_password(as_bob)
    as_bob.post("/accounts/email/", {"email": "bob@example.com", "action_add": ""})
    as_bob.post(link_in(mailoutbox[-1]))
    assert player_of(as_bob).email == "bob@example.com"


def test_a_mistyped_address_can_be_replaced(as_alice, mailoutbox):
    confirm_password(as_alice)
    as_alice.post("/accounts/email/", {"email": "right@example.com", "action_add": ""})
    as_alice.post(link_in(mailoutbox[-1]))
    alice = player_of(as_alice)
    assert [alice.email] == [each.email for each in alice.emailaddress_set.all()]
    assert alice.email == "right@example.com"


def test_an_address_can_be_removed(as_alice):
    confirm_password(as_alice)
    as_alice.post("/accounts/email/", {"email": "alice@example.com", "action_remove": ""})
    assert player_of(as_alice).email == ""


def test_a_mail_server_that_is_down_stops_no_sign_up(settings, closed_port):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", closed_port
    client = new_account("alice", email="alice@example.com")
    page = client.get("/settings/").text
    assert "could not send the email" in page
    assert "Confirmation email sent" not in page
    reset = Client().post("/accounts/password/reset/", {"email": "alice@example.com"}, follow=True)
    assert "could not send the email" in reset.text


def test_two_factor_asks_for_a_code_at_log_in(as_bob, client):
    confirm_password(as_bob)
    secret = as_bob.get("/accounts/2fa/totp/activate/").context["form"].secret
    code = format_hotp_value(hotp_value(secret, int(time.time()) // 30))
    codes_page = as_bob.post("/accounts/2fa/totp/activate/", {"code": code}, follow=True)
    recovery_code = codes_page.context["unused_codes"][0]
    assert recovery_code in codes_page.text

    assert log_in(client, "bob").url == "/accounts/2fa/authenticate/"
    assert player_of(client) is None
    client.post("/accounts/2fa/authenticate/", {"code": recovery_code})
    assert player_of(client).username == "bob"


def test_the_admins_own_form_logs_nobody_in(client):
    Player.objects.create_superuser("root", password=PASSWORD)
    response = client.post("/admin/login/", {"username": "root", "password": PASSWORD})
    assert response.url.startswith("/accounts/login/")
    assert player_of(client) is None
