"""Against a real daphne."""

import os
import re
import subprocess
import sys

import pytest
from websockets import ConnectionClosed

from games.models import Game, Seek
from tests.api.programs import Program, make_bot, next_event, send, socket_to
from tests.support.players import client_of, play, start_game
from tests.support.servers import ROOT, wait_until
from tests.support.visitor import Visitor


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        next_event(socket, "none of this type comes")
    return closed.value.rcvd.code


def challenge_from_a_person(site, **fields):
    person = Visitor(site).sign_up("person")
    return person, person.new_game(opponent="player", name="robot", **fields)


def test_bot_in_the_manual_plays_a_whole_game(live_site, program):
    _, code = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    person, game_id = challenge_from_a_person(live_site, rules="closed", clock="10+0", side="o")

    def persons_turn_or_the_end():
        game = person.game(game_id)
        return game if game["turn"] == "o" or game["result"] else None

    env = os.environ | {"KLETKA_TOKEN": program.token, "no_proxy": "*"}
    command = [sys.executable, "-c", code, live_site.url]
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE) as bot:
        try:
            while not (game := wait_until(persons_turn_or_the_end))["result"]:
                person.post(f"/games/{game_id}/move/", move=game["legal_moves"][0], ply=game["ply"])
        finally:
            bot.terminate()
        assert bot.stderr.read() == b""
    assert (game["x"], game["status"], game["ending"]) == ("robot", "finished", "board")


def test_socket_opens_with_every_game_and_keeps_the_bot_present(live_site, program, robot, alice):
    games = [start_game(robot, alice, clock="10+0", played="5-5 5-1") for _ in range(2)]
    play(games[1], "1-9")
    with socket_to(live_site, program.headers) as socket:
        assert next_event(socket, "hello")["username"] == "robot"
        first, second = (next_event(socket, "game", id=game.id) for game in games)
        assert not Game.objects.exclude(x_away_since=None).exists()
    assert (first["side"], first["game"]["turn"], second["game"]["turn"]) == ("x", "x", "o")
    assert first["game"]["legal_moves"] == [f"1-{cell}" for cell in range(1, 10)]
    assert 0 < first["game"]["clocks"]["x"] <= 600_000


def test_challenge_comes_and_goes(live_site, program):
    with socket_to(live_site, program.headers) as socket:
        next_event(socket, "hello")
        person, game_id = challenge_from_a_person(live_site, rules="classic")
        assert next_event(socket, "challenge")["challenge"]["challenger"] == "person"
        person.post(f"/games/{game_id}/abort/")
        assert next_event(socket, "challenge_gone")["id"] == game_id


def test_bot_hears_of_a_rematch_and_is_led_to_the_new_game(live_site, program):
    person, game_id = challenge_from_a_person(live_site, rules="classic", side="o")
    with socket_to(live_site, program.headers) as socket:
        send(socket, "accept", game=game_id)
        send(socket, "resign", game=game_id)
        next_event(socket, "game", status="aborted")
        person.post(f"/games/{game_id}/rematch/")
        next_event(socket, "game", rematch_offer="o")
        send(socket, "rematch", game=game_id)
        assert next_event(socket, "game", status="playing")["side"] == "o"


def test_seek_lasts_as_long_as_the_socket(live_site, program):
    with socket_to(live_site, program.headers) as socket:
        next_event(socket, "hello")
        program.post("seek")
        lease = Seek.objects.get().expires_at
        wait_until(lambda: Seek.objects.get().expires_at > lease)
        Program(make_bot("other")).post("seek")
        assert next_event(socket, "game")["game"]["status"] == "playing"


def test_computer_answers_a_bot(live_site, program):
    with socket_to(live_site, program.headers) as socket:
        game_id = program.post("computer-games", rules="classic", level=1, side="x").json()["id"]
        send(socket, "move", game=game_id, move="5", ply=0)
        assert next_event(socket, "game", ply=2)["game"]["o_kind"] == "computer"


def test_bad_messages_are_refused_and_the_socket_lives(live_site, program, robot, alice):
    game = start_game(alice, robot)
    with socket_to(live_site, program.headers) as socket:
        socket.send("5-5")
        send(socket, "dance")
        send(socket, "resign", game=["\0"])
        send(socket, "move", game=game.id, move=55, ply=0)
        send(socket, "move", game=game.id, move="5-5", ply=0)
        errors = [next_event(socket, "error") for _ in range(5)]
        send(socket, "ping")
        next_event(socket, "pong")
    assert [(event["error"]["code"], event["game"]) for event in errors] == [
        ("bad_message", None),
        ("unknown_action", None),
        ("no_such_game", None),
        ("bad_move", game.id),
        ("not_your_turn", game.id),
    ]


def test_revoked_token_moves_no_more_and_its_socket_closes(live_site, program, robot, alice):
    game = start_game(robot, alice)
    with socket_to(live_site, program.headers) as socket:
        next_event(socket, "game")
        robot.api_tokens.all().delete()
        send(socket, "move", game=game.id, move="5-5", ply=0)
        assert next_event(socket, "error")["error"]["code"] == "bad_token"
        assert closing_code(socket) == 4401
    assert not game.move_rows.exists()


def test_socket_takes_neither_a_cookie_nor_a_persons_token(live_site, robot, alice):
    cookie = {"Cookie": f"sessionid={client_of(robot).session.session_key}"}
    for headers, code in ((cookie, 4401), (Program(alice).headers, 4403)):
        with socket_to(live_site, headers) as socket:
            assert closing_code(socket) == code
