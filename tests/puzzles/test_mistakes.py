import json
import re
from functools import cache
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.guests import create_guest
from accounts.personal_data import deletion, export
from core import limits
from games.analysis import services as reviews
from games.engine import judging
from games.engine.reasons import Kind
from games.models import Review
from games.play.services import endings
from puzzles import audit
from puzzles.mistakes import queries, summary
from puzzles.mistakes.topics import MISSED, TOPICS
from puzzles.models import PractisedMistake
from tests.analysis.support import CLASSIC_WITH_BLUNDERS, PARTIAL, pointed_at, words
from tests.support.players import PASSWORD, client_of, start_game

PAGE, NEXT = "/learn/mistakes/", "/learn/mistakes/next/"
# O's only mistake is the second move. Only a corner holds the draw there.
EDGE_LOSES = "5 2 1 9 7 4 3"
FAULTLESS = "5 1 9 3 2 8 4 6 7"

judged = cache(judging.judge_game)


def reviewed(x, o, moves=EDGE_LOSES):
    game = start_game(x, o, "classic", played=moves)
    reviews.store_unasked(game, judged("classic", tuple(game.moves)))
    return game


@pytest.fixture
def game(alice, bob):
    return reviewed(bob, alice)


@pytest.fixture
def exercise(game):
    return f"{PAGE}{game.id}/2/"


def headings(response):
    return re.findall("<h2>([^<:]+)</h2>", response.text.split('class="weaknesses ')[1])


def test_page_shows_a_kind_with_its_example_chapter_and_puzzles(game, tab):
    page = tab.get(PAGE)
    topic = TOPICS[Kind.DOUBLE_THREAT]
    assert f"{topic.name} 1 time You were O, and played 2" in words(page)
    assert pointed_at(page) == ["2"]
    for url in (f"/games/{game.id}/review/2/", topic.chapter.url, topic.puzzles_url):
        assert f'href="{url}"' in page.text


def test_only_the_players_own_mistakes_are_shown(game, exercise, bob, carol):
    assert "found no mistakes of yours" in words(client_of(bob).get(PAGE))
    for other in (carol, None):
        assert "Play a game, and open its review" in words(client_of(other).get(PAGE))
        assert client_of(other).get(NEXT).url == PAGE
    statuses = [client_of(each).get(exercise).status_code for each in (bob, carol, None)]
    assert statuses == [404, 404, 403]


def test_three_commonest_kinds_come_in_order(game, tab):
    kinds = [("block", False)] + [("board", True)] * 2 + [("board", False)] * 3
    kinds += [("free_move", False), ("free_move", True)] * 2 + [("", False)] * 5
    Review.objects.update(mistakes=[[1, 0.5, *kind] for kind in kinds])
    assert headings(tab.get(PAGE)) == [
        "Overlooking a free move",
        "Giving away a board",
        "Missing a board",
    ]


def test_clues_do_not_count_once_two_kinds_have_clear_reasons(game, tab):
    clear = [[1, 0.5, kind, False, True] for kind in ("win", "board")]
    Review.objects.update(mistakes=clear + [[1, 0.5, "threat", False, False]] * 3)
    assert headings(tab.get(PAGE)) == ["Letting your opponent win", "Giving away a board"]


def test_example_is_one_with_a_clear_reason(alice, bob, tab):
    plain, subtle = reviewed(bob, alice), reviewed(bob, alice)
    Review.objects.filter(game=plain).update(mistakes=[[1, 0.1, "board", False, True]])
    Review.objects.filter(game=subtle).update(mistakes=[[1, 0.5, "board", False, False]])
    assert re.findall(r"/games/(\w+)/review/2/", tab.get(PAGE).text) == [plain.id]


def test_every_kind_has_a_chapter_and_puzzles(all_puzzles, client):
    assert set(TOPICS) == set(Kind)
    for topic in (*TOPICS.values(), *MISSED.values()):
        assert client.get(topic.chapter.url).status_code == 200
        assert client.get(topic.puzzles_url).url.endswith(f"?theme={topic.theme.key}")


@pytest.mark.parametrize(("rules", "slug"), [("closed-most", "sending"), ("ultimate", "sacrifice")])
def test_chapter_is_one_whose_advice_holds_under_the_games_rules(rules, slug):
    example = SimpleNamespace(own=SimpleNamespace(game=SimpleNamespace(rules=rules)))
    assert summary.Weakness(TOPICS[Kind.BOARD], 1, example, None).chapter.slug == slug


def test_page_shows_that_mistakes_have_become_fewer(alice, bob, tab):
    for moves in [EDGE_LOSES] * 3 + [FAULTLESS] * 2:
        reviewed(bob, alice, moves)
    assert "After six reviewed games" in words(tab.get(PAGE))
    reviewed(bob, alice, FAULTLESS)
    assert len(re.findall(r"Fewer now 1\.0 \d+ \w+ 0\.0 Latest", words(tab.get(PAGE)))) == 2


@pytest.mark.parametrize(
    ("newest_first", "direction"),
    [
        ([2, 1, 1, 0, 1, 0], "more"),
        ([1, 1, 0, 0, 0, 0], "same"),
        ([4, 4, 4, 5, 5, 5], "same"),
        ([0, 0, 0, 9, 0, 0, 0, 0, 0], "same"),
    ],
)
def test_small_or_passing_change_is_not_called_one(newest_first, direction):
    games = [SimpleNamespace(game=SimpleNamespace(ended_at=None))] * len(newest_first)
    assert summary.trend(games, newest_first).direction == direction


def test_unreviewed_games_are_offered(alice, bob, tab):
    game = start_game(bob, alice, "classic", played=EDGE_LOSES)
    reviews.request(game, asker=alice.id)
    assert f'href="/games/{game.id}/review/"' in tab.get(PAGE).text


def test_review_of_an_earlier_release_counts_too(game, tab):
    stored = Review.objects.get().mistakes
    Review.objects.update(mistakes=None)
    assert "To solve: 1." in words(tab.get(PAGE))
    assert Review.objects.get().mistakes == stored


def test_more_games_cost_no_more_queries(game, alice, bob, tab, monkeypatch):
    def read():
        # The first visit clears the notices of the games' ends.
        tab.get(PAGE)
        with CaptureQueriesContext(connection) as made:
            return tab.get(PAGE), len(made)

    monkeypatch.setattr(queries, "LATEST_GAMES", 3)
    _page, with_one = read()
    for _game in range(3):
        reviewed(bob, alice)
    page, with_four = read()
    assert "From your last 3 reviewed games" in words(page)
    assert with_four == with_one


def test_mistake_found_at_the_first_try_is_solved(exercise, tab, clock):
    assert tab.get(NEXT).url == exercise
    for _double_tap in range(2):
        page = tab.post(exercise, {"move": "9"}, follow=True)
        assert "That’s it!" in words(page)
        assert "tomorrow" not in words(page)
    tab.post(exercise, {"move": "4"})
    clock.advance(days=1)
    assert tab.get(NEXT).url == PAGE
    assert "Solved: 1." in words(tab.get(PAGE))


@pytest.mark.parametrize("fault", ["wrong", "hint", "solution"])
def test_mistake_comes_back_until_it_is_found_unaided(exercise, tab, clock, fault):
    if fault == "wrong":
        assert "Not that one" in words(tab.post(exercise, {"move": "4"}, headers=PARTIAL))
    else:
        assert {"1", "3", "7", "9"} & set(pointed_at(tab.get(exercise, {"show": fault})))
    assert tab.get(NEXT).url == exercise
    assert "come back tomorrow" in words(tab.post(exercise, {"move": "1"}, headers=PARTIAL))
    assert "Coming back tomorrow: 1." in words(tab.get(PAGE))
    assert tab.get(NEXT).url == PAGE

    clock.advance(days=1)
    assert tab.get(NEXT).url == exercise
    tab.post(exercise, {"move": "1"})
    assert "Solved: 1." in words(tab.get(PAGE))


def test_bad_tries_are_refused_and_not_stored(game, exercise, tab, monkeypatch):
    for move in ("5", "", "1-1", "x" * 500):
        assert 400 <= tab.post(exercise, {"move": move}).status_code < 429
    assert tab.get(f"{PAGE}{game.id}/4/").status_code == 404
    monkeypatch.setitem(limits.LIMITS, "puzzle", limits.Limit(0, 60))
    assert tab.post(exercise, {"move": "1"}).status_code == 429
    assert not PractisedMistake.objects.exists()


def test_opponents_mistake_is_no_exercise(alice, bob, tab):
    game = reviewed(bob, alice, CLASSIC_WITH_BLUNDERS)
    assert [tab.get(f"{PAGE}{game.id}/{move}/").status_code for move in (2, 3)] == [200, 404]


def test_nothing_is_shown_that_could_help_in_a_running_game(exercise, alice, carol, tab):
    running = start_game(alice, carol, "classic", rated=True, played="5 2")
    page = tab.get(NEXT, follow=True)
    assert "These exercises could help in a game" in words(page)
    assert ("The example is hidden" in words(page), pointed_at(page)) == (True, [])
    assert tab.get(exercise, {"show": "solution"}).status_code == 403
    assert tab.post(exercise, {"move": "1"}).status_code == 403

    endings.resign(running.id, by=alice)
    assert tab.get(NEXT).url == exercise


def test_mistake_at_the_second_move_waits_for_a_game_that_is_there(exercise, alice, carol, tab):
    start_game(alice, carol, "classic", rated=True, played="5")
    assert tab.get(NEXT).url == PAGE
    assert pointed_at(tab.get(PAGE)) == []
    assert tab.get(exercise).status_code == 403


def test_guests_mistakes_go_with_them_to_their_account(alice, bob):
    guest = create_guest()
    solved, left = reviewed(bob, guest), reviewed(bob, guest)
    tab = client_of(guest)
    tab.post(f"{PAGE}{solved.id}/2/", {"move": "1"})
    tab.post("/accounts/login/", {"login": "alice", "password": PASSWORD})
    for browser in (tab, client_of(alice)):
        assert "To solve: 1. Solved: 1." in words(browser.get(PAGE))
        assert browser.get(NEXT).url == f"{PAGE}{left.id}/2/"


def test_practice_is_in_the_download_and_goes_with_the_account(alice, bob, tab):
    game = reviewed(bob, alice, CLASSIC_WITH_BLUNDERS)
    tab.get(f"{PAGE}{game.id}/2/", {"show": "hint"})
    client_of(bob).get(f"{PAGE}{game.id}/3/", {"show": "hint"})
    data = json.loads("".join(export.write(alice, "")))
    assert [(each["game"], each["ply"]) for each in data["practised_mistakes"]] == [(game.id, 1)]
    deletion.delete_account(alice)
    assert PractisedMistake.objects.get().ply == 2


@pytest.mark.parametrize("damage", [{"mark": "x"}, {"ply": 21}])
def test_audit_finds_practice_at_no_move_of_that_side(exercise, tab, damage):
    tab.post(exercise, {"move": "1"})
    assert list(audit.differences()) == []
    PractisedMistake.objects.update(**damage)
    assert len(list(audit.differences())) == 1


def test_page_is_reached_from_learn_the_profile_and_a_players_review(game, bob, carol, tab):
    link = f'href="{PAGE}"'
    for path in ("/learn/", "/players/alice/", f"/games/{game.id}/review/"):
        assert link in tab.get(path).text.split("<main")[1], path
    for path in ("/players/alice/", f"/games/{game.id}/review/"):
        assert link not in client_of(carol).get(path).text.split("<main")[1], path
