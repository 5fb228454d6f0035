"""The privacy page makes promises. When one of these fails, see whether it is still true."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import GenericIPAddressField
from django.test import Client

from accounts import idle_guests
from accounts.notices import services
from accounts.personal_data import deletion
from tests.accounts.helpers import log_in, models_pointing_at_players
from tests.support.players import PASSWORD, make_player

DESCRIBED = """
    ApiToken Attempt Authenticator Block EmailAddress Entry EventCursor Follow Game
    ImportJob ImportedGame LogEntry Nickname Notice OnlineLease Phrase Player_groups
    Player_user_permissions Presence PushSubscription Rating RatingChange Report Seek Solver
    SolvedExercise Tournament Series Member Voiding
"""


def test_page_was_written_with_every_table_of_personal_data_in_mind():
    assert {model.__name__ for model in models_pointing_at_players()} == set(DESCRIBED.split())


def test_periods_are_those_of_the_code(client, db):
    page = client.get("/privacy/").text
    assert f"Each is deleted after {services.KEPT_FOR.days} days" in page
    assert f"is deleted after {idle_guests.KEPT_FOR.days} days, once" in page


def test_every_cookie_is_named_and_lasts_a_year_at_most(client, alice):
    client.get("/accounts/login/")
    client.post("/accounts/login/", {"login": "alice", "password": PASSWORD})
    client.post("/settings/theme/", {"theme": "dark"})
    client.post("/settings/language/", {"language": "en"})
    client.post("/seek/new/", {"pool": "classic 1+0"})
    client.get("/puzzles/?rules=closed")
    cookies = dict(client.cookies)
    assert len(cookies) >= 6
    page = client.get("/privacy/").text
    for name, cookie in cookies.items():
        assert f"<code>{name}</code>" in page
        assert timedelta(seconds=int(cookie["max-age"] or 0)) <= timedelta(days=365)


def test_no_table_holds_an_ip_address_and_no_page_may_load_from_elsewhere():
    fields = [field for model in apps.get_models() for field in model._meta.fields]
    assert not [field for field in fields if isinstance(field, GenericIPAddressField)]
    policy = settings.CONTENT_SECURITY_POLICY["DIRECTIVES"].values()
    assert {source for sources in policy for source in sources} <= {"'self'", "'none'", "data:"}


def test_no_row_names_a_deleted_account_that_was_logged_in_elsewhere(db):
    leaver = make_player("zebedee", email="zebedee@example.org")
    EmailAddress.objects.get_or_create(user=leaver, email=leaver.email, defaults={"verified": True})
    for login in ("zebedee", leaver.email):
        browser = Client()
        assert log_in(browser, login, PASSWORD).status_code == 302
    browser.get("/")
    deletion.delete_account(leaver)
    stored = [list(model._base_manager.values()) for model in apps.get_models()]
    sessions = [session.get_decoded() for session in Session.objects.all()]
    assert len(sessions) == 2
    assert "zebedee" not in repr([stored, sessions])


def test_automatic_backups_are_described_only_where_they_are_made(client, db, settings):
    assert "backs itself up" not in client.get("/privacy/").text
    settings.AUTOMATIC_BACKUPS = True
    assert "deletes those backups after 30 days" in client.get("/privacy/").text
