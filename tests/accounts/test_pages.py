from datetime import UTC, datetime

import pytest
from django.template.loader import render_to_string
from django.test import Client

from accounts.models import ApiToken
from tests.accounts.helpers import player_of


@pytest.mark.django_db
def test_a_theme_is_chosen_and_given_up_without_javascript(client):
    chosen = client.post("/settings/theme/", {"theme": "dark", "next": "/settings/"}, follow=True)
    assert 'data-theme="dark"' in chosen.text
    client.post("/settings/theme/", {"theme": ""})
    assert "data-theme" not in client.get("/settings/").text


def test_the_language_switch_is_remembered_for_mail(as_bob):
    page = as_bob.post("/settings/language/", {"language": "ru", "next": "/settings/"}, follow=True)
    assert '<html lang="ru"' in page.text
    assert player_of(as_bob).language == "ru"


@pytest.mark.parametrize(
    ("zone", "shown"),
    [("Asia/Tokyo", "March 2"), ("Nowhere/Land", "March 1"), ("../../etc", "March 1")],
)
def test_times_are_shown_in_the_browsers_zone(as_bob, zone, shown):
    evening = datetime(2026, 3, 1, 22, tzinfo=UTC)
    ApiToken.objects.create(player=player_of(as_bob), name="bot", created_at=evening)
    as_bob.cookies["timezone"] = zone
    assert shown in as_bob.get("/settings/").text


@pytest.mark.parametrize("template", ["400.html", "500.html", "503.html"])
def test_the_worst_errors_need_no_request_and_no_database(template):
    assert "To the home page" in render_to_string(template)


@pytest.mark.django_db
def test_errors_are_pages_of_the_site(client, settings):
    settings.ALLOWED_HOSTS = ["testserver"]
    answers = {
        400: client.get("/settings/", headers={"host": "elsewhere.example"}),
        403: Client(enforce_csrf_checks=True).post("/settings/"),
        404: client.get("/no/such/page/"),
    }
    for status, response in answers.items():
        assert response.status_code == status
        assert "To the home page" in response.text
