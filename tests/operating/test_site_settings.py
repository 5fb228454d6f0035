from datetime import timedelta
from functools import partial

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.guests import create_guest
from accounts.models import OnlineLease, Player
from core.models import SiteSettings
from games.api import services as programs
from games.models import Terms
from games.play.starting import invitations
from tests.support.players import PASSWORD, client_of, make_player
from tests.tournaments.support import make_event

FORM = "/admin/core/sitesettings/1/change/"
SIGN_UP = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
RUSSIAN = {"Accept-Language": "ru"}


@pytest.fixture
def change(operator, django_capture_on_commit_callbacks):
    def save(**fields):
        with django_capture_on_commit_callbacks(execute=True):
            return operator.post(FORM, {"takes_sign_ups": "on"} | fields)

    return save


def test_admin_leads_straight_to_the_one_form_and_logs_a_change(operator, change):
    change(terms_of_use_ru="Играйте честно.")
    page = operator.get("/admin/core/sitesettings/", follow=True)
    assert page.request["PATH_INFO"] == FORM
    assert "Играйте честно.</textarea>" in page.text
    assert LogEntry.objects.count() == SiteSettings.objects.count() == 1


def test_staff_need_the_permission_to_change_them(db):
    helper = client_of(make_player("helper", is_staff=True))
    assert helper.post(FORM, {"announcements_en": "Hello"}).status_code == 403


def test_banner_is_in_the_readers_language_or_else_in_the_other(client, change):
    change(announcements_en="Back at noon", announcements_ru="Вернёмся в полдень")
    assert 'lang="ru">Вернёмся в полдень' in client.get("/", headers=RUSSIAN).text
    change(announcements_en="Back at noon")
    assert 'lang="en">Back at noon' in client.get("/", headers=RUSSIAN).text
    change(announcements_en="  ")
    assert "announcement" not in client.get("/").text


def test_what_the_operator_types_stays_text(client, change):
    typed = '# <b>One</b>\r\n<script>x</script> https://example.org/?a="b\r\n\r\nTwo'
    change(announcements_en=typed, terms_of_use_en=typed, privacy_notes_en=typed)
    for path in ("/terms/", "/privacy/"):
        page = client.get(path).text
        assert "<script>x" not in page
        assert "<h2>&lt;b&gt;One&lt;/b&gt;</h2>" in page
        assert '<a href="https://example.org/?a=' in page
        assert "<p>Two</p>" in page


@pytest.mark.parametrize(
    ("field", "typed"),
    [("contact", "nobody"), ("announcements_en", "x" * 301), ("terms_of_use_en", "a\0b")],
)
def test_bad_input_is_refused_by_name(change, field, typed):
    assert list(change(**{field: typed}).context["errors"])
    assert not SiteSettings.objects.exclude(contact="", announcements={}, terms_of_use={})


def test_footer_and_sign_up_offer_terms_and_contact_only_once_there_are_any(client, change):
    assert client.get("/terms/").status_code == 404
    bare = client.get("/accounts/signup/").text
    change(terms_of_use_en="Be kind.", contact="keeper@example.org")
    full = client.get("/accounts/signup/").text
    for part in ('href="/terms/"', "mailto:keeper@example.org", "By signing up"):
        assert part in full
        assert part not in bare


def test_ordinary_page_asks_the_database_for_none_of_it(client, change):
    change(announcements_en="Back at noon", contact="keeper@example.org")
    with CaptureQueriesContext(connection) as queries:
        assert "Back at noon" in client.get("/rules/").text
    assert not [query for query in queries if "sitesettings" in query["sql"]]


@pytest.mark.parametrize("as_guest", [False, True])
def test_closed_sign_ups_refuse_even_where_the_news_has_not_arrived(db, as_guest):
    visitor = client_of(create_guest() if as_guest else None)
    SiteSettings(takes_sign_ups=False).save()
    refusal = visitor.post("/accounts/signup/", SIGN_UP)
    assert (refusal.status_code, "Sign-ups are closed" in refusal.text) == (403, True)
    for path in ("/bots/token/", "/settings/bot/"):
        visitor.post(path, {"understood": "on", "seed": "1"})
    assert not Player.objects.exclude(kind=Player.Kind.GUEST)


def test_guests_play_and_accounts_log_in_while_sign_ups_are_closed(client, change, alice):
    change(takes_sign_ups="")
    assert client.post("/games/new/", {"rules": "classic"}).status_code == 302
    client.post("/accounts/login/", {"login": "alice", "password": PASSWORD})
    assert client.get("/").context["user"] == alice


def test_no_page_invites_to_closed_sign_ups(client, change, alice, subtests):
    bot, later = make_player("robot", kind=Player.Kind.BOT), timezone.now() + timedelta(hours=1)
    OnlineLease.objects.create(player=bot, expires_at=later)
    programs.save_sent_until(bot.id, later)
    invitation = invitations.invite(Terms("closed", rated=True), by=alice).get_absolute_url()
    paths = [
        *("/", "/accounts/login/", "/settings/", "/games/new/", "/bots/", "/following/"),
        *("/tournaments/new/", make_event(players=0, rated=True).get_absolute_url(), invitation),
    ]
    visits = {path: partial(client.get, path) for path in paths}
    visits["refusal"] = partial(client.post, f"{invitation}resign/")
    for is_open in (True, False):
        change(takes_sign_ups="on" if is_open else "")
        for name, visit in visits.items():
            with subtests.test(name, is_open=is_open):
                page = visit().text
                if is_open:
                    assert "/accounts/signup/" in page.partition("<main")[2]
                else:
                    assert "/accounts/signup/" not in page


def test_sign_ups_open_again(client, change):
    change(takes_sign_ups="")
    change()
    client.post("/accounts/signup/", SIGN_UP)
    assert Player.objects.named("newcomer").exists()


def test_footer_and_bots_page_link_to_the_source_once_it_is_set(client, change):
    for refused in ("javascript:alert(1)", "ftp://example.org/kletka", "example.org"):
        assert "Enter a valid URL" in change(source_url=refused).text
    assert "Source code" not in client.get("/bots/").text
    change(source_url="https://example.org/kletka")
    link = '<a href="https://example.org/kletka">Source code</a>'
    assert [client.get(path).text.count(link) for path in ("/", "/bots/")] == [1, 2]
