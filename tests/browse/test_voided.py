"""A game that is voided on its own counts for nobody, and says so wherever it is shown."""

import json
import re

import pytest

from games.browse.queries import profiles
from games.browse.queries.leaderboard import Leaderboard
from games.records.preview.card import Card
from tests.browse.helpers import listed_games
from tests.support.players import client_of, win_rated_game
from tests.support.voiding import void

pytestmark = pytest.mark.django_db


@pytest.fixture
def games(alice, bob):
    """Alice's two wins over Bob, worth 20 and 18 points. The first is voided after the second."""
    voided, kept = win_rated_game(alice, bob), win_rated_game(alice, bob)
    void(voided)
    return voided, kept


def peak_and_chart(player):
    (record,) = profiles.career_of(player).ladders
    return record.peak, [point.value for point in record.history]


def test_its_points_leave_the_peak_and_the_chart(games, alice, bob):
    assert peak_and_chart(alice) == (1218, [1200, 1218])
    assert peak_and_chart(bob) == (1200, [1200, 1182])


def test_the_last_game_may_be_the_voided_one(alice, bob):
    win_rated_game(alice, bob)
    void(win_rated_game(alice, bob))
    assert peak_and_chart(alice) == (1220, [1200, 1220])


def test_a_voided_loss_no_longer_lowers_the_peak(alice, bob):
    lost = win_rated_game(bob, alice)
    win_rated_game(alice, bob)
    win_rated_game(bob, alice)
    void(lost)
    assert peak_and_chart(alice) == (1222, [1200, 1222, 1202])


def test_a_chart_that_starts_after_it_starts_without_its_points(games, alice, bob, monkeypatch):
    monkeypatch.setattr(profiles, "LONGEST_HISTORY", 1)
    assert peak_and_chart(alice) == (1218, [1200, 1218])


@pytest.mark.parametrize("query", ["player=alice&result=win", "player=bob&result=loss"])
def test_it_is_no_win_and_no_loss(client, games, query):
    _voided, kept = games
    assert listed_games(client.get(f"/games/?{query}")) == [kept.id]
    assert [game["id"] for game in client.get(f"/api/games/?{query}").json()["games"]] == [kept.id]


def test_the_api_marks_it(client, games):
    states = [client.get(f"/api/games/{game.id}/").json() for game in games]
    assert [state["voided"] for state in states] == [True, False]
    assert [game["voided"] for game in client.get("/api/games/").json()["games"]] == [False, True]


def test_its_record_marks_it_and_still_opens(client, games):
    texts = [client.get(f"/games/{game.id}.utn").text for game in games]
    assert ['[Voided "yes"]' in text for text in texts] == [True, False]
    assert client_of(games[0].x).post("/imports/", {"text": texts[0]}).status_code == 302


def test_its_picture_does_not_call_it_rated(games):
    voided, _kept = games
    voided.refresh_from_db()
    assert Card.of(voided).terms.endswith("· Voided")


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_the_data_download_marks_it(games, alice):
    download = json.loads(b"".join(client_of(alice).get("/settings/data/")))
    assert [game["voided"] for game in download["games"]] == [False, True]


@pytest.mark.parametrize("path", ["/games/{}/", "/games/{}/review/"])
def test_its_pages_name_no_winner(games, alice, bob, path):
    for player in alice, bob, None:
        page = client_of(player).get(path.format(games[0].id)).text
        assert "Game voided" in page
        assert not re.search(r"You lost|You won|[XO] won", page)


def test_its_row_in_a_list_names_no_winner(client, alice, bob):
    void(win_rated_game(alice, bob))
    page = client.get("/games/?player=bob").text
    assert "Game voided" in page
    assert not re.search(r"listed-player winner|>Loss</span>|[XO] won</a>|[XO] won\s+</a>", page)


@pytest.mark.parametrize("plays_again", [False, True])
def test_an_old_one_is_no_part_of_the_weeks_change(clock, alice, bob, carol, plays_again):
    old = win_rated_game(alice, bob)
    win_rated_game(alice, carol)
    clock.advance(days=8)
    trend = None
    if plays_again:
        trend = win_rated_game(alice, bob).rating_changes.get(player=alice).difference
        void(win_rated_game(alice, carol))
    void(old)
    assert Leaderboard("classic").trends(alice.ratings.all()).get(alice.id) == trend
