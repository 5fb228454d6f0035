import socket

import pytest
from allauth.account.models import EmailAddress
from django.core.cache import cache

from config import settings as site_settings
from tests.accounts.helpers import new_account, player_of


@pytest.fixture(autouse=True)
def _limits_of_its_own(settings):
    settings.RATE_LIMITS = True
    settings.ACCOUNT_RATE_LIMITS = site_settings.ACCOUNT_RATE_LIMITS
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    cache.clear()


@pytest.fixture
def as_alice(db):
    return new_account("alice", email="alice@example.com")


@pytest.fixture
def as_bob(db):
    return new_account("bob")


@pytest.fixture
def as_dana(db):
    """The only one whose address is confirmed."""
    client = new_account("dana", email="dana@example.com")
    EmailAddress.objects.filter(email="dana@example.com").update(verified=True)
    return client


@pytest.fixture
def dana(as_dana):
    return player_of(as_dana)


@pytest.fixture
def closed_port():
    """A port that is ours for the test, and on which nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]
