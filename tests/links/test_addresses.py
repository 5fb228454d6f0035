"""Russian addresses, the sitemap and robots.txt."""

import re
from xml.etree import ElementTree

import pytest
from django.test import Client

from tests.links.support import SITE, language_of, preview_of
from tests.puzzles.support import puzzle_where
from tests.support.players import client_of, start_game

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}


def test_russian_address_is_russian_whatever_the_browser_or_an_earlier_choice(client):
    client.cookies["django_language"] = "en"
    page = client.get("/ru/", headers={"Accept-Language": "en"})
    assert (language_of(page), page["Content-Language"]) == ("ru", "ru")
    assert "<title>Сложные крестики-нолики" in page.text


@pytest.mark.parametrize("language", ["en", "ru"])
def test_plain_address_follows_the_browser_and_keeps_plain_links(client, language):
    Client().get("/ru/rules/")
    page = client.get("/rules/", headers={"Accept-Language": language})
    assert language_of(page) == language
    assert 'href="/ru/' not in page.text
    assert "django_language" not in client.cookies


def test_reader_stays_in_russian_at_the_board(alice, bob):
    game, reader = start_game(alice, bob), client_of(alice)
    reader.get("/ru/rules/")
    assert language_of(reader.get(game.get_absolute_url())) == "ru"
    parts = reader.post(f"/games/{game.id}/move/", {"move": "5-5", "ply": 0}, headers=HTMX)
    assert parts["Content-Language"] == "ru"


@pytest.mark.parametrize("path", ["/ru/rules/", "/ru/games/new/", "/ru/preview.png"])
def test_somebodys_russian_link_does_not_undo_a_choice_of_english(alice, path):
    reader = client_of(alice)
    reader.post("/settings/language/", {"language": "en"})
    assert reader.get(path)["Content-Language"] == "ru"
    alice.refresh_from_db()
    assert (alice.language, language_of(reader.get("/"))) == ("en", "en")


def test_reader_without_cookies_is_redirected_to_a_russian_puzzle(client):
    puzzle_where()
    assert re.fullmatch(r"/ru/puzzles/\w+/", client.get("/ru/puzzles/").url)


@pytest.mark.parametrize(
    ("typed", "page"),
    [("/ru", "/ru/"), ("/ru/rules", "/ru/rules/"), ("/ru/games/new/?a=b", "/games/new/?a=b")],
)
def test_any_page_can_be_asked_for_in_russian(client, typed, page):
    response = client.get(typed, follow=True)
    assert (response.redirect_chain, language_of(response)) == ([(page, 302)], "ru")


@pytest.mark.parametrize(
    "path", ["/ru/nothing/", "/ru//example.org/", "/ru/%5Cexample.org", "/ru/ru/", "/en/rules/"]
)
def test_prefix_leads_nowhere_else(client, path):
    assert client.get(path).status_code == 404


def test_prefix_is_no_way_round_the_limits_that_match_paths(client):
    assert client.post("/ru/accounts/login/").status_code == 404


@pytest.mark.parametrize(
    ("page", "language", "then"),
    [
        ("/ru/analysis/?moves=5-5", "en", "/analysis/?moves=5-5"),
        ("/ru/", "en", "/"),
        ("/ru/rules/", "ru", "/ru/rules/"),
        ("/rules/", "ru", "/rules/"),
    ],
)
def test_language_switch_works_from_both_kinds_of_address(client, page, language, then):
    here = re.search(r'name="next" value="([^"]*)"', client.get(page).text)[1]
    response = client.post("/settings/language/", {"language": language, "next": here}, follow=True)
    assert (response.redirect_chain, language_of(response)) == ([(then, 302)], language)


def test_switch_makes_no_link_to_another_site(client):
    response = client.post("/settings/language/", {"language": "en", "next": "/ru//example.org/"})
    assert response.url == "/ru//example.org/"


def test_russian_link_can_be_pasted_into_the_analysis_board(client):
    response = client.post(
        "/analysis/", {"text": f"{SITE}/ru/analysis/?moves=5-3", "rules": "ultimate"}
    )
    assert "moves=5-3" in response.url


def is_allowed(robots, url):
    """As RFC 9309 reads the group for every crawler: the longest match decides."""
    rules = re.findall(r"^(Allow|Disallow): (\S+)", robots.split("\n\n")[0], re.MULTILINE)
    matches = [
        (len(pattern), verdict == "Allow")
        for verdict, pattern in rules
        if re.match(re.escape(pattern).replace(r"\*", ".*"), url.removeprefix(SITE))
    ]
    return max(matches, default=(0, True))[1]


def test_each_page_of_the_sitemap_agrees_with_it(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        sitemap = ElementTree.fromstring(client.get("/sitemap.xml").content)
    robots, titles = client.get("/robots.txt").text, {}
    assert f"Sitemap: {SITE}/sitemap.xml" in robots
    for location, *links in sitemap:
        url, page = location.text, Client().get(location.text)
        alternates = {link.get("hreflang"): link.get("href") for link in links}
        assert alternates.keys() == {"en", "ru", "x-default"}
        assert alternates[language_of(page)] == url
        assert dict(re.findall(r'hreflang="([^"]+)" href="([^"]+)"', page.text)) == alternates
        assert re.findall(r'rel="canonical" href="([^"]+)"', page.text) == [url]
        assert is_allowed(robots, url)
        assert "noindex" not in page.text
        titles[url] = preview_of(page)["title"]
    assert len(set(titles.values())) == len(titles)
    assert {f"{SITE}/ru/", f"{SITE}/ru/rules/", f"{SITE}/learn/sending/"} <= titles.keys()


def test_crawlers_are_kept_off_the_engine_and_the_move_trees(client):
    robots = client.get("/robots.txt").text
    kept_off = [
        "/analysis/evaluation/",
        "/analysis/play/",
        "/games/abcd1234/review/",
        "/games/abcd1234/?ply=3",
        "/ru/analysis/?moves=5-5",
        "/explorer/?moves=5-5",
        "/local/?moves=5-5",
    ]
    assert [url for url in kept_off if is_allowed(robots, url)] == []
    assert is_allowed(robots, "/games/abcd1234/")
    assert is_allowed(robots, "/games/abcd1234.png?playing=3")
