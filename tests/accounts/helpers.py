"""Steps that many tests of accounts take."""

import re

from django.test import Client

from accounts.guests import player_in_session

PASSWORD = "squared paper 81"
NEW_PASSWORD = "a fresh page 9"


def sign_up(client, name, **fields):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **fields}
    return client.post("/accounts/signup/", form)


def log_in(client, name, password=PASSWORD, **fields):
    return client.post("/accounts/login/", {"login": name, "password": password, **fields})


def player_of(client):
    return player_in_session(client.session)


def new_account(name, **fields):
    """A browser of its own, signed up."""
    client = Client()
    assert sign_up(client, name, **fields).status_code == 302
    return client


def new_guest():
    client = Client()
    client.post("/settings/")
    return client


def link_in(mail):
    return re.search(r"https?://\S+", mail.body)[0]


def confirm_password(client):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})


def ask_for_reset(client, address, **fields):
    return client.post("/accounts/password/reset/", {"email": address, **fields}, follow=True)


def reset_password(client, address, outbox):
    ask_for_reset(client, address)
    form_url = client.get(link_in(outbox[-1])).url
    return client.post(form_url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
