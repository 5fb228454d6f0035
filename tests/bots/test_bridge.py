"""Against a real daphne."""

import os
import signal
import threading
from queue import SimpleQueue

import httpx
import pytest

from accounts import tokens
from games.bots import feed
from games.bots.site import Site
from games.models import Game, Seek
from tests.api.programs import make_bot
from tests.bots.puppets import logged, puppet, still_running
from tests.support.network import Line
from tests.support.servers import wait_until

pytestmark = pytest.mark.slow


class Rival:
    """Another bot, played by the test."""

    def __init__(self, site):
        self.token = tokens.issue(make_bot("rival"), "tests")
        self._api = f"{site.url}/api"

    def ask(self, method, path, **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        address = f"{self._api}/{path}/"
        response = httpx.request(
            method, address, json=body or None, headers=headers, timeout=60, trust_env=False
        )
        assert response.is_success, response.text
        return response.json()

    def challenge(self, **terms):
        usual = {"opponent": "robot", "rules": "closed-most", "clock": "10+0", "side": "x"}
        return self.ask("POST", "challenges", **usual | terms)["id"]

    def wait_for(self, game_id, **values):
        def as_wanted():
            game = self.ask("GET", f"games/{game_id}")
            return game if values.items() <= game.items() else None

        return wait_until(as_wanted)

    def move(self, game_id, *plies):
        for ply in plies:
            move = self.wait_for(game_id, ply=ply, status="playing")["legal_moves"][-1]
            self.ask("POST", f"games/{game_id}/move", move=move, ply=ply)


@pytest.fixture
def token(live_site):
    return tokens.issue(make_bot("robot"), "tests")


@pytest.fixture
def rival(live_site):
    return Rival(live_site)


@pytest.fixture
def robot(live_site, bridge, token):
    return lambda *arguments, **options: bridge(live_site.url, token, *arguments, **options)


def test_two_waiting_bots_meet_and_each_game_gets_a_new_program(
    live_site, bridge, robot, rival, log
):
    ours = robot(puppet("spy", log=log), "--games", 2)
    theirs = bridge(live_site.url, rival.token, puppet("random"), "--games", 2)
    assert "2. " in ours.ends_with(0)
    assert "against robot, on the board. Rating" in theirs.ends_with(0)
    assert list(Game.objects.values_list("rated", "ending")) == [(True, "board")] * 2
    assert len(logged(log, "start ")) == 2
    assert "KLETKA_TOKEN" not in log.read_text()
    assert not Seek.objects.filter(game=None).exists()


@pytest.mark.parametrize(
    ("habit", "fault"), [("hang", "hung"), ("taken", "played an illegal move")]
)
def test_fault_resigns_the_game_and_shows_the_position(robot, rival, log, habit, fault):
    game_id = rival.challenge()
    running = robot(puppet(habit, 2, log), "--games", 1, "--move-time", 2)
    rival.move(game_id, 0, 2)
    output = running.ends_with(0)
    assert f"The program {fault}: " in output
    assert "Move 4, as O." in output
    assert "1. Lost as O against rival, by resignation. Casual" in output
    assert rival.wait_for(game_id, status="finished")["result"] == "x"
    assert not still_running(log)


def test_program_that_keeps_failing_stops_a_run_that_has_no_end(robot):
    output = robot(puppet("words"), "--wait", 0.01).ends_with(1)
    assert "failed 5 games in a row" in output
    assert Game.objects.count() == 5


def test_games_asked_for_are_played_though_the_program_never_makes_a_move(robot, rival):
    running = robot(puppet("crash"), "--games", 6)
    for _ in range(6):
        rival.wait_for(rival.challenge(side="o"), status="aborted")
    output = running.ends_with(0)
    assert output.count("The program crashed: ") == output.count("Position: ") == 6
    assert "6. Resigned as X against rival before both had moved" in output
    assert "In all: +0 =0 -0, and 6 aborted. Rating 1200?." in output


def test_games_that_the_protocol_cannot_express_are_declined(robot, rival):
    challenges = [rival.challenge(rules="ultimate"), rival.challenge(clock="3d")]
    running = robot(puppet("first"))
    for game_id in challenges:
        rival.wait_for(game_id, status="aborted")
    running.says("Declined a challenge from rival, because its rules are ultimate")
    running.says("it gives days a move")


def test_take_back_is_declined_and_a_rematch_accepted(robot, rival):
    game_id = rival.challenge(rules="closed", clock=None)
    running = robot(puppet("first"))
    rival.move(game_id, 0)
    rival.wait_for(game_id, ply=2)
    rival.ask("POST", f"games/{game_id}/take-back")
    rival.wait_for(game_id, ply=2, declined={"x": "take-back", "o": None})

    rival.ask("POST", f"games/{game_id}/resign")
    running.says("1. Won as O against rival, by resignation.")
    rival.ask("POST", f"games/{game_id}/rematch")
    rematch = wait_until(lambda: rival.ask("GET", f"games/{game_id}")["rematch"])
    rival.wait_for(rematch, x="robot", ply=1)


def test_restarted_bridge_resumes_or_says_why_it_cannot(robot, rival):
    game_id = rival.challenge()
    for ply in (0, 2):
        running = robot(puppet("random"))
        rival.move(game_id, ply)
        rival.wait_for(game_id, ply=ply + 2)
        running.process.kill()
        running.process.wait()
    assert "Resuming against rival" in running.output

    rival.move(game_id, 4)
    output = robot(puppet("off-board"), "--games", 1).ends_with(0)
    assert "could not be led through the moves so far" in output
    assert rival.wait_for(game_id, status="finished")["ending"] == "resignation"


def test_game_goes_on_after_the_server_restarts(live_site, robot, rival, log):
    game_id = rival.challenge()
    running = robot(puppet("first", log=log))
    rival.move(game_id, 0, 2)
    live_site.restart()
    rival.move(game_id, 4)
    rival.wait_for(game_id, ply=6)
    running.says("Reconnecting.")
    running.says("Connected again.")
    assert len(logged(log, "start ")) == 1


def test_line_that_dies_without_a_word_is_noticed_quietly(live_site, token, monkeypatch, caplog):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(feed, "PING_EVERY", 0.1)
    monkeypatch.setattr(feed, "PONG_WITHIN", 2)
    events, done = SimpleQueue(), threading.Event()
    with Line(live_site) as line:
        arguments = (Site(line.url, token), events.put, done)
        threading.Thread(target=feed.listen, args=arguments, daemon=True).start()
        try:
            wait_until(lambda: events.get(timeout=60)["type"] == "hello")
            line.cut()
            line.restore()
            assert events.get(timeout=60) == {"type": "lost", "cause": "the site stopped answering"}
            wait_until(lambda: events.get(timeout=60)["type"] == "hello")
        finally:
            done.set()
    assert caplog.records == []


def test_ctrl_c_finishes_the_game_and_a_second_resigns_it(robot, rival, log):
    game_id = rival.challenge()
    ours, terminal = os.openpty()
    running = robot(puppet("parent", log=log), stdin=terminal)
    rival.move(game_id, 0)
    running.says("Playing against rival")
    running.process.send_signal(signal.SIGINT)
    running.says("Press Ctrl-C again")
    rival.move(game_id, 2, 4)
    running.process.send_signal(signal.SIGINT)

    assert "Lost as O against rival, by resignation" in running.ends_with(130)
    wait_until(lambda: not still_running(log))
    os.close(ours)
    os.close(terminal)


def test_stopping_withdraws_the_seek(robot):
    running = robot(puppet("first"))
    wait_until(Seek.objects.exists)
    running.process.send_signal(signal.SIGINT)
    assert running.ends_with(130).endswith("Stopped.\n")
    assert not Seek.objects.exists()


def test_wrong_token_and_a_persons_token_are_told_apart(live_site, bridge, alice):
    wrong = bridge(live_site.url, "kletka_wrong", puppet("first"))
    persons = bridge(f"{live_site.url}/bots/", tokens.issue(alice, "tests"), puppet("first"))
    assert "does not know the token in KLETKA_TOKEN" in wrong.ends_with(1)
    assert "This token is a person's" in persons.ends_with(1)


def test_revoking_the_token_stops_the_bridge(robot):
    running = robot(puppet("first"))
    wait_until(Seek.objects.first).player.api_tokens.all().delete()
    assert "does not know the token" in running.ends_with(1)
