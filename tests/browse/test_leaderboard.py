from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import OnlineLease
from accounts.personal_data import deletion
from accounts.staff import account_status
from games.browse.queries.leaderboard import PAGE_SIZE, Leaderboard
from games.models import Rating
from tests.browse.helpers import next_page, rated, words
from tests.records.files import download
from tests.support.players import client_of, start_game, win_rated_game
from tests.support.voiding import void

pytestmark = pytest.mark.django_db


def names(board):
    return [row.rating.player.username for row in board.everyone()]


def test_a_rated_game_puts_both_players_on_its_ladder_alone(client, alice, bob):
    win_rated_game(alice, bob)
    page = words(client.get("/leaderboard/?ladder=classic"))
    assert "1 alice 1220? +20 1 0 0 2 bob 1180? −20 0 0 1" in page
    assert "Nobody has finished a rated game" in words(client.get("/leaderboard/"))


def test_the_established_stand_above_the_provisional_and_equals_share_a_rank():
    players = [
        rated("comet", 1900, established=False),
        rated("older", 1300),
        rated("newer", 1300),
        rated("top", 1500),
        rated("novice", 1100, established=False),
    ]
    board = Leaderboard("ultimate")
    assert names(board) == ["top", "older", "newer", "comet", "novice"]
    assert [board.standing_of(player).rank for player in players] == [4, 2, 2, 1, 5]


@pytest.mark.parametrize(
    "leave", [account_status.close, account_status.declare_bot, deletion.anonymise]
)
def test_only_open_accounts_of_people_are_listed_and_ranked(leave):
    gone, stays = rated("gone", 1500), rated("stays", 1300)
    leave(gone)
    board = Leaderboard("ultimate")
    assert names(board) == ["stays"]
    assert board.standing_of(stays).rank == 1
    assert board.standing_of(gone) is None


def test_a_running_or_voided_game_lists_nobody(alice, bob):
    void(win_rated_game(alice, bob))
    start_game(alice, bob, "classic", rated=True)
    assert names(Leaderboard("classic")) == []


def test_the_trend_covers_the_last_seven_days(clock, alice, bob):
    def trend():
        return Leaderboard("classic").trends(alice.ratings.all()).get(alice.id)

    win_rated_game(alice, bob)
    clock.advance(days=5)
    win_rated_game(alice, bob)
    assert trend() == 20 + 18
    clock.advance(days=5)
    assert trend() == 18
    clock.advance(days=5)
    assert trend() is None


def test_the_active_filter_ranks_those_who_played_this_month(client):
    rated("retired", 1500, last_played_at=timezone.now() - timedelta(days=31))
    rated("keen", 1300, last_played_at=timezone.now() - timedelta(days=29))
    response = client.get("/leaderboard/?active=on")
    assert "1 keen 1300" in words(response)
    assert "retired" not in words(response)
    assert "/leaderboard.csv?active=on&amp;ladder=ultimate" in response.text


def test_your_own_row_shows_once_on_every_page():
    players = [rated(f"p{number + 200}", 2000 - number) for number in range(PAGE_SIZE + 2)]
    for reader, row in ((players[0], "1 p200 2000"), (players[-1], "52 p251 1949")):
        first = client_of(reader).get("/leaderboard/")
        second = client_of(reader).get(f"/leaderboard/{next_page(first)}")
        assert [words(page).count(row) for page in (first, second)] == [1, 1]
    assert "51 p250 1950" in words(second)
    assert next_page(second) is None


@pytest.mark.parametrize(
    "query", ["ladder=chess", "ladder=%00", "page=0", "page=two", "player=%00"]
)
def test_a_bad_address_is_explained_above_the_first_page(client, query):
    rated("top", 1500)
    response = client.get(f"/leaderboard/?{query}")
    assert response.status_code == 400
    assert f"{query.partition('=')[0].title()}:" in words(response)
    assert "1 top 1500" in words(response)


@pytest.mark.parametrize("name", ["nobody", "alice"])
def test_a_link_to_somebody_who_is_not_listed_opens_the_first_page(client, alice, name):
    assert client.get(f"/leaderboard/?player={name}").url == "/leaderboard/?ladder=ultimate&page=1"


def test_your_row_stands_above_later_pages_and_below_earlier_ones_even_in_a_tie(client):
    players = [rated(f"p{number + 200}", 1300) for number in range(PAGE_SIZE + 2)]
    assert "1 p200 1300 1 0 0 1 p250" in words(client_of(players[0]).get("/leaderboard/?page=2"))
    assert "1 p249 1300 1 0 0 1 p251" in words(client_of(players[-1]).get("/leaderboard/"))


def test_a_page_past_the_end_points_to_the_last(client):
    rated("top", 1500)
    response = client.get(f"/leaderboard/?page={10**30}")
    assert "not that long" in words(response)
    assert 'href="?page=1"' in response.text


def test_a_tie_across_pages_has_one_rank_everywhere(client, monkeypatch):
    monkeypatch.setattr("core.batches.BATCH", 7)
    rated("top", 1500)
    last = [rated(f"p{number + 200}", 1300) for number in range(PAGE_SIZE + 1)][-1]
    rated("low", 1299)
    ranks = [1, *[2] * (PAGE_SIZE + 1), PAGE_SIZE + 3]

    lines = download(client, "/leaderboard.csv").decode().splitlines()[1:]
    assert [int(line.partition(",")[0]) for line in lines] == ranks
    pages = [client.get(f"/api/leaderboards/ultimate/?page={page}").json() for page in (1, 2)]
    assert [row["rank"] for page in pages for row in page["players"]] == ranks
    assert "2 p250 1300 1 0 0 53 low" in words(client.get("/leaderboard/?page=2"))
    assert 'ladder=ultimate&amp;player=p250">2</a>' in client.get("/players/p250/").text
    found = client.get("/leaderboard/?ladder=ultimate&player=p250")
    assert found.url == "/leaderboard/?ladder=ultimate&page=2"
    assert 'href="?ladder=ultimate&amp;player=p250#me"' in client_of(last).get("/leaderboard/").text


def test_it_opens_on_the_ladder_that_you_play_most(alice, bob, carol):
    def opened(reader, query=""):
        return client_of(reader).get(f"/leaderboard/{query}").context["board"].ladder

    win_rated_game(alice, bob)
    win_rated_game(alice, bob)
    Rating.objects.create(player=alice, ladder="closed", wins=1, last_played_at=timezone.now())
    assert [opened(reader) for reader in (alice, carol, None)] == [
        "classic",
        "ultimate",
        "ultimate",
    ]
    assert opened(alice, "?ladder=ultimate") == "ultimate"


def test_the_csv_has_its_headings_in_the_readers_language(client, db):
    text = download(client, "/leaderboard.csv", HTTP_ACCEPT_LANGUAGE="ru").decode()
    assert text.startswith("\ufeffМесто;Игрок;Рейтинг;")


def test_cached_rows_follow_the_reader_and_every_change(client):
    ann = rated("ann", 1500)
    assert 'id="me"' in client_of(ann).get("/leaderboard/").text
    assert 'id="me"' not in client.get("/leaderboard/").text
    for figure, column in enumerate(["value", "wins", "draws", "losses"], 1701):
        Rating.objects.update(**{column: figure})
        assert f">{figure}<" in client.get("/leaderboard/").text
    OnlineLease.objects.create(player=ann, expires_at=timezone.now() + timedelta(minutes=1))
    assert "online-dot" in client.get("/leaderboard/").text
