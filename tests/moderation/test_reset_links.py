"""On a site with no mail server, a superuser hands out the link that a mail would hold."""

import re
from datetime import timedelta

import pytest
from allauth.mfa.models import Authenticator
from django.contrib.auth.tokens import PasswordResetTokenGenerator, default_token_generator
from django.test import Client

from accounts.models import Player
from accounts.staff import staff_log
from tests.accounts.helpers import NEW_PASSWORD, log_in, player_of
from tests.moderation.support import page_of, staff
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.django_db

DEAD = "This link no longer works"


@pytest.fixture(autouse=True)
def no_mail_server(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"


@pytest.fixture
def erin():
    return make_player("erin")


@pytest.fixture
def root():
    return client_of(make_player("root", is_staff=True, is_superuser=True))


def button_for(player):
    return page_of(player).replace("/change/", "/do/reset-link/")


def link_for(player, by):
    page = by.post(button_for(player))
    assert "no-store" in page["Cache-Control"]
    return re.search(r"<samp>(http://testserver/\S+)</samp>", page.text)[1]


def choose_password(client, link):
    fields = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    return client.post(client.get(link).url, fields)


def test_a_player_with_no_email_gets_back_in_by_a_link_that_works_once(erin, root, client):
    assert button_for(erin) in root.get(page_of(erin)).text
    link = link_for(erin, by=root)
    choose_password(client, link)
    assert player_of(client) == erin
    assert log_in(Client(), "erin", NEW_PASSWORD).status_code == 302
    assert DEAD in Client().get(link, follow=True).text


def test_the_link_is_logged_without_its_key_and_the_player_is_told(erin, root):
    root.get(button_for(erin))
    assert not staff_log.about([erin])
    link_for(erin, by=root)
    [entry] = staff_log.about([erin])
    assert (entry.user.username, entry.change_message) == ("root", "Reset link made.")
    assert "made a link to reset your password" in client_of(erin).get("/notices/").text


@pytest.mark.parametrize(("hours", "is_dead"), [(71, False), (73, True)])
def test_the_link_lasts_three_days(erin, root, client, monkeypatch, hours, is_dead):
    link, later = link_for(erin, by=root), default_token_generator._now() + timedelta(hours=hours)
    monkeypatch.setattr(PasswordResetTokenGenerator, "_now", lambda self: later)
    assert (DEAD in client.get(link, follow=True).text) == is_dead


def test_the_link_does_not_get_round_two_factor(erin, root, client):
    Authenticator.objects.create(user=erin, type=Authenticator.Type.TOTP, data={})
    assert choose_password(client, link_for(erin, by=root)).url == "/accounts/2fa/authenticate/"
    assert player_of(client) is None


def test_a_moderator_cannot_enter_an_account_by_a_link(erin):
    moderator = staff()
    assert button_for(erin) not in moderator.get(page_of(erin)).text
    assert moderator.post(button_for(erin)).status_code == 403


def test_a_guest_has_no_password_to_reset(root):
    guest = make_player("guest-1", kind=Player.Kind.GUEST)
    assert root.post(button_for(guest)).url == page_of(guest)
    assert not staff_log.about([guest])


def test_with_a_mail_server_the_player_asks_by_mail_and_not_the_staff(erin, root, client, settings):
    page = client.get("/accounts/password/reset/").text
    assert ("ask for a reset link" in page, 'name="email"' in page) == (True, False)
    settings.EMAIL_BACKEND = "accounts.smtp.EmailBackend"
    page = client.get("/accounts/password/reset/").text
    assert ("ask for a reset link" in page, 'name="email"' in page) == (False, True)
    assert root.post(button_for(erin)).status_code == 403
