from datetime import UTC, datetime

from playwright.sync_api import expect

from games.models import Game
from tests.support.browsers import cell, expect_connected
from tests.support.players import CLASSIC_X_WINS, start_game


def test_each_player_gets_pushes_in_their_own_language(visit, alice, bob):
    address = start_game(alice, bob).get_absolute_url()
    english, russian = visit(alice, address, locale="en-GB"), visit(bob, "/ru/", locale="en-GB")
    russian.goto(address)
    expect_connected(russian)
    cell(english, "5-3").click()
    expect(russian.locator("#status")).to_contain_text("Ваш ход В поле справа вверху.")
    expect(english.locator("#status")).to_contain_text("Your opponent’s turn")


def test_parts_of_a_russian_page_are_russian_for_a_reader_who_chose_english(visit, alice):
    page = visit(alice, locale="en-GB")
    page.context.add_cookies([{"name": "django_language", "value": "en", "url": page.url}])
    page.goto("/ru/analysis/")
    with page.expect_response(lambda answer: "hx-request" in answer.request.headers) as by_fetch:
        cell(page, "5-3").click()
    page.goto("/ru/games/")
    with page.expect_response("**/games/?rated=on") as by_htmx:
        page.evaluate("htmx.ajax('GET', '/games/?rated=on', 'main')")
    assert [each.value.headers["content-language"] for each in (by_fetch, by_htmx)] == ["ru", "ru"]
    assert page.goto("/games/").headers["content-language"] == "en"
    alice.refresh_from_db()
    assert alice.language == "en"


def test_dates_are_in_the_readers_zone_from_the_first_visit(visit, alice, bob):
    start_game(alice, bob, "classic", played=CLASSIC_X_WINS)
    Game.objects.update(ended_at=datetime(2026, 3, 14, 20, tzinfo=UTC))
    page = visit(path="/games/", locale="ru-RU", timezone_id="Asia/Vladivostok")
    expect(page.locator("time")).to_contain_text("15 мар")
    assert ">15 марта 2026" in page.reload().text()
