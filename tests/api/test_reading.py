import json

import pytest

from accounts.guests import create_guest
from accounts.models import Player
from games.browse.explorer import counting
from games.models import Terms
from games.play.services import endings
from games.play.starting import invitations
from tests.api.programs import refusal
from tests.support.players import CLASSIC_X_WINS, make_player, start_game, win_rated_game
from tests.support.voiding import void

pytestmark = pytest.mark.django_db


def read(client, path, **query):
    response = client.get(f"/api/{path}/", query)
    assert response.status_code == 200, response.content
    return response.json()


def test_waiting_game_has_no_players(client, alice):
    game = invitations.invite(Terms("closed", "3+2"), by=alice)
    expected = {"id": game.id, "rules": "closed", "rated": False, "x": None, "o": None}
    expected |= {"status": "waiting", "moves": [], "result": None, "ending": None}
    expected |= {"turn": None, "legal_moves": [], "clocks": None}
    assert read(client, f"games/{game.id}").items() >= expected.items()


def test_running_game_gives_the_turn_the_legal_moves_and_the_clocks(client, alice, robot, clock):
    game = start_game(alice, robot, clock="3+2", played="5-5 5-1")
    clock.advance(seconds=4)
    state = read(client, f"games/{game.id}")
    assert (state["x"], state["o"], state["o_kind"]) == ("alice", "robot", "bot")
    assert (state["moves"], state["ply"], state["turn"]) == (["5-5", "5-1"], 2, "x")
    assert state["legal_moves"] == [f"1-{cell}" for cell in range(1, 10)]
    assert state["clocks"] == {"x": 176_000, "o": 180_000}


@pytest.mark.parametrize(
    ("played", "expected"),
    [("5-5 5-1", ["finished", "o", "resignation", []]), ("5-5", ["aborted", None, None, []])],
)
def test_only_a_finished_game_has_an_ending(client, alice, bob, played, expected):
    game = endings.resign(start_game(alice, bob, played=played).id, by=alice)
    state = read(client, f"games/{game.id}")
    assert [state[key] for key in ("status", "result", "ending", "legal_moves")] == expected


def test_player_has_only_the_ladders_on_which_a_game_counts(client, bob):
    game = win_rated_game(make_player("Крестик"), bob)
    player = read(client, "players/крестик")
    assert (player["username"], list(player["ratings"])) == ("Крестик", ["classic"])
    assert player["ratings"]["classic"].items() >= {"rating": 1220, "games": 1}.items()
    void(game)
    assert read(client, "players/крестик")["ratings"] == {}


def test_guest_has_no_profile(client):
    response = client.get(f"/api/players/{create_guest().username}/")
    assert refusal(response) == (404, "no_such_player")


def test_players_are_found_by_the_start_of_their_name(client, alice, robot):
    assert read(client, "players", prefix="RO")["players"] == [{"username": "robot", "kind": "bot"}]


@pytest.mark.parametrize(
    ("prefix", "names"),
    [("", ["alice", "bob", "borna", "boris"]), ("BOR", ["borna", "boris"]), ("\0", [])],
)
def test_pages_of_players_hold_each_player_once(client, alice, bob, prefix, names):
    Player.objects.create(username="borna")
    Player.objects.create(username="boris")
    pages = [read(client, "players", prefix=prefix, size=1)]
    while cursor := pages[-1]["next"]:
        pages.append(read(client, "players", prefix=prefix, size=1, cursor=cursor))
    assert [each["username"] for page in pages for each in page["players"]] == names


def test_the_manual_shows_a_game_as_it_is_given(client, alice, bob, clock, settings):
    manual = (settings.BASE_DIR / "docs" / "api.md").read_text()
    shown = json.loads(manual.partition("## A game\n\n```json")[2].partition("```")[0])
    game = start_game(alice, bob, clock=shown["clock"], played=" ".join(shown["moves"]))
    given = read(client, f"games/{game.id}")
    differing = {key for key in shown | given if shown[key] != given[key]}
    assert differing <= {"id", "version", "x", "x_kind", "o", "o_kind"}


def test_pages_of_games_hold_each_game_once_in_one_query(
    client, alice, bob, clock, django_assert_num_queries
):
    played = []
    for _ in range(5):
        played.insert(0, start_game(alice, bob, "classic", played=CLASSIC_X_WINS).id)
        clock.advance(seconds=1)
    pages = [read(client, "games", size=2)]
    while pages[-1]["next"]:
        with django_assert_num_queries(1):
            pages.append(read(client, "games", size=2, cursor=pages[-1]["next"]))
    assert [game["id"] for page in pages for game in page["games"]] == played


def test_games_are_filtered(client, alice, bob, carol):
    won = win_rated_game(alice, bob)
    lost = start_game(carol, alice, "classic", played=CLASSIC_X_WINS)

    def found(**filters):
        return [game["id"] for game in read(client, "games", **filters)["games"]]

    assert found(player="alice", result="win") == found(rated="true") == [won.id]
    assert found(player="alice", opponent="carol") == found(rated="false") == [lost.id]
    assert found(rules="closed") == found(until="2001-01-01") == found(since="9999-12-31") == []


def test_leaderboard_comes_in_pages(client, alice, bob):
    win_rated_game(bob, alice)
    first = read(client, "leaderboards/classic", size=1)
    second = read(client, "leaderboards/classic", size=1, page=first["next"])
    rows = first["players"] + second["players"]
    assert [(row["rank"], row["username"], row["rating"], row["trend"]) for row in rows] == [
        (1, "bob", 1220, 20),
        (2, "alice", 1180, -20),
    ]
    assert (second["total"], second["next"]) == (2, None)
    assert read(client, "leaderboards/classic", page=10**30)["players"] == []


def test_explorer_counts_a_mirrored_position_as_the_same(client, alice, bob):
    game = start_game(alice, bob, "closed", played="5-5 5-1 1-5")
    endings.resign(game.id, by=bob)
    counting.count_finished_games()
    found = read(client, "explorer", rules="closed", moves="5-5,5-9")
    assert found["continuations"] == [
        {"move": "9-5", "equivalents": [], "x_wins": 1, "draws": 0, "o_wins": 0}
    ]
    assert [example["id"] for example in found["examples"]] == [game.id]


def test_other_sites_may_read(client, alice):
    assert client.get("/api/players/alice/")["Access-Control-Allow-Origin"] == "*"
