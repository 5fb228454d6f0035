"""Steps that many tests of accounts take."""

import re
from contextlib import contextmanager

from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.guests import player_in_session
from accounts.models import Player

PASSWORD = "squared paper 81"
NEW_PASSWORD = "a fresh page 9"


def sign_up(client, name, **fields):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **fields}
    return client.post("/accounts/signup/", form)


def log_in(client, name, password=PASSWORD, **fields):
    return client.post("/accounts/login/", {"login": name, "password": password, **fields})


def player_of(client):
    return player_in_session(client.session.session_key)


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


@contextmanager
def connected(signal, receiver):
    signal.connect(receiver)
    try:
        yield
    finally:
        signal.disconnect(receiver)


def models_pointing_at_players():
    return {
        model
        for model in apps.get_models(include_auto_created=True)
        if any(field.related_model is Player for field in model._meta.concrete_fields)
    }


def models_queried_by(action):
    """Of the models that point at players, those that `action` reads, updates or deletes."""
    with CaptureQueriesContext(connection) as queries:
        action()
    tables = set(re.findall(r'(?:FROM|UPDATE) "(\w+)"', " ".join(each["sql"] for each in queries)))
    return {model for model in models_pointing_at_players() if model._meta.db_table in tables}
