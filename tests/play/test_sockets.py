import time
from datetime import timedelta

import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.lobby import seeks
from games.models import Game, Seek, Terms
from games.play.starting import invitations
from tests.play.helpers import stored, tag_of
from tests.support.players import client_of, play, start_game
from tests.support.servers import wait_until
from tests.support.sockets import Tab, game_tab
from tests.support.visitor import Visitor


@pytest.fixture
def game(live_site, alice, bob):
    return start_game(alice, bob, clock="10+5")


def test_move_reaches_both_players_and_a_spectator(live_site, game, alice, bob):
    with (
        game_tab(live_site, game, alice) as x,
        game_tab(live_site, game, bob) as o,
        game_tab(live_site, game, None) as spectator,
    ):
        for tab in (x, o, spectator):
            tab.expect('data-ply="0"')
        x.send(action="move", move="5-3", ply="0", HEADERS={"unknown": "keys"})
        pushes = [tab.expect('data-ply="1"') for tab in (x, o, spectator)]
    assert all('data-mark="x"' in tag_of(push, 'data-move="5-3"') for push in pushes)
    assert ["data-playable" in push for push in pushes] == [False, True, False]


BAD_MESSAGES = [
    ("not json", "bad_message"),
    (b"\xff\x00", "bad_message"),
    ("[" * 5000, "bad_message"),
    ('"move"', "bad_message"),
    ('{"action": ["move"]}', "bad_message"),
    ('{"action": "move", "move": "5-5", "ply": ' + "9" * 5000 + "}", "bad_message"),
    ('{"action": "fly"}', "unknown_action"),
    ('{"action": "move", "move": 55, "ply": 0}', "bad_move"),
    ('{"action": "move", "move": "\\ud800", "ply": 0}', "unreadable"),
    ('{"action": "move", "move": "5-5"}', "bad_ply"),
    ('{"action": "move", "move": "5-5", "ply": false}', "bad_ply"),
    ('{"action": "move", "move": "5-5", "ply": NaN}', "bad_ply"),
    ('{"action": "move", "move": "5-5", "ply": "²"}', "bad_ply"),
    ('{"action": "move", "move": "5-5", "ply": 3}', "stale_ply"),
]


def test_bad_message_is_answered_and_closes_nothing(live_site, game, alice, bob):
    with game_tab(live_site, game, alice) as x, game_tab(live_site, game, bob) as o:
        for message, code in BAD_MESSAGES:
            x.socket.send(message)
            assert f'data-code="{code}"' in x.expect('id="notice"')
        assert stored(game).ply == 0
        x.send(action="move", move="5-5", ply=0)
        o.expect('data-ply="1"')


def log_out(tab, player):
    tab.client.post("/accounts/logout/")


def change_password_elsewhere(tab, player):
    player.set_password("another password")
    player.save()


@pytest.mark.parametrize("end_session", [log_out, change_password_elsewhere])
def test_socket_whose_session_has_ended_cannot_move(live_site, game, alice, end_session):
    with game_tab(live_site, game, alice) as x:
        x.send(action="move", move="5-5", ply=0)
        x.expect('data-ply="1"')
        play(game, "5-1")
        end_session(x, alice)
        x.send(action="move", move="1-1", ply=2)
        assert "You have been logged out" in x.expect('id="notice"')
    assert stored(game).ply == 2


def test_socket_from_another_origin_is_refused(live_site, game, alice):
    with pytest.raises(InvalidStatus), game_tab(live_site, game, alice, origin="http://evil.test"):
        pass


def test_socket_of_an_unknown_game_says_so_and_closes(live_site):
    with game_tab(live_site, Game(id="00000000"), None) as tab:
        tab.expect("There is no such game.")
        with pytest.raises(ConnectionClosed):
            tab.expect("anything more")


def test_change_whose_push_was_lost_arrives_all_the_same(live_site, game, bob):
    with game_tab(live_site, game, bob) as o:
        o.expect('data-ply="0"')
        Game.objects.filter(pk=game.pk).update(transcript="5-5", version=99)
        assert 'data-version="99"' in o.expect('data-ply="1"')


def test_each_player_gets_pushes_in_their_own_language(live_site, game, alice, bob):
    with game_tab(live_site, game, alice) as x, game_tab(live_site, game, bob, "?lang=ru") as o:
        x.send(action="move", move="5-5", ply=0)
        push = x.expect('data-ply="1"')
        assert "Your opponent&rsquo;s turn" in push
        assert push.isascii()
        assert "Ваш ход" in o.expect('data-ply="1"')


def test_server_measures_lag_and_gives_it_back(live_site, game, alice):
    play(game, "5-5 5-1")
    with game_tab(live_site, game, alice) as x:
        x.send(action="ping")
        x.expect('id="pong"')
        time.sleep(0.4)
        x.send(action="echo")
        x.send(action="move", move="1-1", ply=2, lag=0)
        x.expect('data-ply="3"')
    assert stored(game).x_lag_quota <= 1000 - 400 + 100


def test_server_lets_a_flag_fall_with_nobody_connected(live_site, game):
    play(game, "5-5 5-1")
    Game.objects.filter(pk=game.pk).update(deadline=timezone.now())
    assert wait_until(lambda: stored(game).ending, seconds=15) == "time"


def test_opponent_sees_a_player_come_and_go(live_site, game, alice, bob):
    with game_tab(live_site, game, alice) as x:
        x.expect("presence away")
        with game_tab(live_site, game, bob):
            assert "presence away" not in x.expect('id="board"')
        x.expect("presence away")


def test_challenge_reaches_a_player_on_any_page_and_the_lobby_updates(live_site, game, bob):
    carol = Visitor(live_site).sign_up("carol")
    with (
        Tab(live_site, "/ws/site/", client_of(bob)) as elsewhere,
        game_tab(live_site, game, bob) as playing,
        Tab(live_site, "/ws/lobby/", client_of(None)) as lobby,
    ):
        challenge = carol.new_game(rules="classic", opponent="player", name="bob")
        # Elsewhere, the bell also counts the game that has begun.
        elsewhere.expect('class="bell-count">2<')
        playing.expect('class="bell-count">1<')
        posted = carol.new_game(rules="classic", opponent="lobby")
        assert challenge not in lobby.expect(f"open-{posted}")
        play(game, "5-5")
        lobby.expect('<rect class="last"')


def test_creators_page_turns_into_the_game(live_site, alice):
    game = invitations.invite(Terms("ultimate"), by=alice, side="x")
    with game_tab(live_site, game, alice) as creator:
        creator.expect('data-status="waiting"')
        Visitor(live_site).post(f"/games/{game.id}/join/")
        assert "data-playable" in creator.expect('data-status="playing"')


def test_socket_opened_before_joining_keeps_its_player_present(live_site, alice, bob):
    game = invitations.invite(Terms("ultimate", "10+0"), by=alice)
    with game_tab(live_site, game, bob) as early:
        early.expect('data-status="waiting"')
        invitations.join(game.id, by=bob)
        wait_until(lambda: not stored(game).seat_of(bob.id).away_since, seconds=15)


def test_seek_lasts_as_long_as_its_socket(live_site, alice):
    first = seeks.seek(Terms("closed", "3+2"), by=alice).expires_at
    with Tab(live_site, "/ws/seek/", client_of(alice)):
        wait_until(lambda: Seek.objects.get().expires_at > first + timedelta(seconds=2), 15)
    wait_until(lambda: Seek.objects.get().expires_at <= timezone.now(), seconds=5)
