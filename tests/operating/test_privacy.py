"""The privacy page makes promises. When one of these fails, see whether it is still true."""

from datetime import timedelta

from django.apps import apps
from django.conf import settings
from django.db.models import GenericIPAddressField

from accounts import deletion, export, idle_guests
from accounts.notices import rows
from tests.support.players import PASSWORD

DESCRIBED = """
    ApiToken Attempt Authenticator Block Bookmark EmailAddress Entry FarmingFlag Follow Game
    ImportJob ImportedGame LogEntry Nickname Notice OnlineLease Phrase Player_groups
    Player_user_permissions Presence PushSubscription Rating RatingChange Report Seek Solver
    Tournament
"""


def test_page_was_written_with_every_table_of_personal_data_in_mind():
    assert {model.__name__ for model in export.MODELS | deletion.MODELS} == set(DESCRIBED.split())


def test_periods_are_those_of_the_code(client, db):
    page = client.get("/privacy/").text
    assert f"Each is deleted after {rows.KEPT_FOR.days} days" in page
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
