import random
import re
from datetime import timedelta
from html import unescape

import pytest

from accounts.guests import create_guest
from accounts.models import Player
from accounts.personal_data import deletion
from core.paging import Cursor
from games.browse.queries.archive import PAGE_SIZE, Filters, finished_games
from games.notation import read_records
from games.rules import RULE_SETS
from tests.browse.helpers import NOON, finished, listed_games, next_page, player, words
from tests.records.files import chunks_of
from tests.support.players import CLASSIC_X_WINS, start_game

pytestmark = pytest.mark.django_db


def walk(filters):
    games, cursor = [], None
    while True:
        page = finished_games(filters, cursor, size=4)
        games += page.rows
        if not page.next:
            return games
        cursor = Cursor.parse(page.next)


def fits(game, filters):
    mark = {game.x_id: "x", game.o_id: "o"}.get(filters.player_id)
    told = {"draw": "draw", mark: "win"}.get(game.result, "loss")
    return (
        {filters.player_id, filters.opponent_id} <= {None, game.x_id, game.o_id}
        and filters.rules in ("", game.rules)
        and filters.result in ("", game.result, told)
        and not (game.voided and mark and filters.result == told)
        and filters.rated in (None, game.rated)
        and (filters.since or game.ended_at.date()) <= game.ended_at.date()
        and (filters.until or game.ended_at.date()) >= game.ended_at.date()
    )


def test_pages_hold_each_game_that_fits_once_newest_first(alice, bob, carol):
    dice = random.Random(1)
    # Many games end at the same instant, and so straddle the edge of a page.
    times = [NOON + timedelta(days=days) for days in range(4)]
    games = [
        finished(
            *dice.sample([alice, bob, carol], 2),
            transcript="",
            rules=dice.choice(list(RULE_SETS)),
            result=dice.choice(["x", "o", "draw"]),
            rated=dice.random() < 0.5,
            voided=dice.random() < 0.2,
            ended_at=dice.choice(times),
        )
        for _ in range(60)
    ]
    start_game(alice, bob, played="5-5 5-1")
    for _ in range(80):
        who = dice.choice([(None, None), (alice.id, None), (alice.id, bob.id)])
        filters = Filters(
            *who,
            rules=dice.choice(["", "", "closed"]),
            result=dice.choice(["", "", "x", "o", "draw", *(["win", "loss"] if who[0] else [])]),
            rated=dice.choice([None, None, True, False]),
            since=dice.choice([None, times[1].date()]),
            until=dice.choice([None, times[2].date()]),
        )
        found = walk(filters)
        assert sorted(g.id for g in found) == sorted(g.id for g in games if fits(g, filters))
        assert found == sorted(found, key=lambda game: game.ended_at, reverse=True)


def test_a_played_game_is_listed_with_its_board_and_result(client, alice, bob):
    game = start_game(alice, bob, "classic", played=CLASSIC_X_WINS)
    response = client.get("/games/")
    assert listed_games(response) == [game.id]
    assert "alice 1200? bob 1200? X won Classic · No clock · Casual 5 moves" in words(response)
    assert response.text.count('<use class="x big"') == 3
    assert "X won Loss" in words(client.get("/games/?player=BOB"))


def test_older_games_keep_the_filters_and_their_place_while_new_ones_end(client, alice, bob):
    hero = player("Крестик")
    ids = [finished(hero, bob, ended_at=NOON - timedelta(n)).id for n in range(PAGE_SIZE + 1)]
    finished(alice, bob, ended_at=NOON - timedelta(99))
    first = client.get("/games/", {"player": "крестик"})
    finished(hero, bob, ended_at=NOON + timedelta(1))
    second = client.get(next_page(first))
    assert listed_games(first) + listed_games(second) == ids
    assert next_page(second) is None


def test_days_are_those_of_the_readers_time_zone(client, alice, bob):
    game = finished(alice, bob, ended_at=NOON + timedelta(hours=10))
    day_after = "/games/?since=2026-03-15&until=2026-03-15"
    assert listed_games(client.get(day_after)) == []
    client.cookies["timezone"] = "Asia/Tokyo"
    assert listed_games(client.get(day_after)) == [game.id]
    assert listed_games(client.get("/games/?since=0001-01-01&until=9999-12-31")) == [game.id]


def test_an_opponent_alone_is_taken_as_the_player(client, alice, bob, carol):
    game = finished(alice, bob)
    finished(alice, carol)
    assert listed_games(client.get("/games/?opponent=bob")) == [game.id]


def test_a_deleted_players_games_stay_without_the_name(client, alice, bob):
    finished(alice, bob)
    deletion.anonymise(alice)
    assert "Deleted player bob" in words(client.get("/games/"))
    assert client.get("/games/?player=alice").status_code == 400


def test_htmx_gets_the_list_alone_and_a_tidy_address(client, alice, bob):
    game = finished(alice, bob)
    response = client.get("/games/?player=alice&opponent=&rules=", headers={"HX-Request": "true"})
    assert listed_games(response) == [game.id]
    assert "<form" not in response.text
    assert response["HX-Replace-Url"] == "/games/?player=alice"
    assert "HX-Request" in response["Vary"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("player=<b>nobody", "Player: Nobody is called “<b>nobody”."),
        ("opponent=a%00", "Opponent: Null characters are not allowed."),
        (f"player={'a' * 500}", "at most 64 characters"),
        ("rules=chess", "chess is not one of the available choices"),
        ("rated=maybe", "maybe is not one of the available choices"),
        ("result=win", "Name a player"),
        ("since=2026-02-30", "From date: Enter a valid date."),
        ("since=2026-03-02&until=2026-03-01", "earlier than the first"),
        ("cursor=yesterday", "This link to older games is damaged."),
        (f"cursor={'9' * 30}-abcdefgh", "This link to older games is damaged."),
    ],
)
def test_a_bad_filter_is_named_and_lists_nothing(client, alice, bob, query, cause):
    finished(alice, bob)
    response = client.get(f"/games/?{query}")
    assert response.status_code == 400
    assert cause in words(response)
    assert listed_games(response) == []


def test_the_furthest_cursors_are_harmless(client, alice, bob):
    game = finished(alice, bob)
    assert listed_games(client.get(f"/games/?cursor={'9' * 17}-abcdefgh")) == [game.id]
    assert "no older games" in words(client.get("/games/?cursor=0-abcdefgh"))


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    ("guest_name", "computer_name"),
    [
        ("Guest {}", "Classmate, level 4"),
        ("Гость {}", "Хорошист, уровень 4"),
        ("гость{}", "classmate  level 4"),
        ("guest-{}", "computer-4"),
    ],
)
def test_filters_take_names_as_the_site_shows_them(client, language, guest_name, computer_name):
    guest, computer = create_guest(), Player.objects.computer(4)
    names = {"player": guest_name.format(guest.id), "opponent": computer_name}
    page = client.get("/games/", names, headers={"Accept-Language": language})
    assert (page.context["player"], page.context["opponent"]) == (guest, computer)


@pytest.mark.parametrize(
    ("query", "count"),
    [("opponent=alice", 3), ("player=alice&opponent=bob", 2), ("player=alice&result=loss", 1)],
)
def test_download_holds_the_games_that_the_filters_show(client, alice, bob, carol, query, count):
    for x, o in ((alice, bob), (bob, alice), (alice, carol), (bob, carol)):
        start_game(x, o, "classic", played=CLASSIC_X_WINS)
    link = re.search(r'href="([^"]*games\.utn[^"]*)"', client.get(f"/games/?{query}").text)[1]
    assert len(read_records(b"".join(chunks_of(client.get(unescape(link)))))) == count


def test_filter_by_a_level_that_does_not_exist_finds_nobody(client, db):
    assert "Nobody is called" in client.get("/games/", {"player": "Professor, level 9"}).text
