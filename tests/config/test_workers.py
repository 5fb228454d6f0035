"""Two real workers on PostgreSQL and Redis."""

import contextlib
import json
import os
import signal

import psutil
import psycopg
import pytest

from core.sockets.quotas import MOST_PER_PLAYER
from tests.support.servers import Kletka, free_port, wait_until
from tests.support.visitor import Visitor, start_game

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(postgres, redis):
    with Kletka(
        {"DATABASE_URL": postgres.create_site(), "REDIS_URL": redis.url}, workers=2
    ) as site:
        yield site


@contextlib.contextmanager
def paused(pid):
    """While one of two workers is paused, the other takes every new connection."""
    os.kill(pid, signal.SIGSTOP)
    wait_until(lambda: psutil.Process(pid).status() == psutil.STATUS_STOPPED)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


@contextlib.contextmanager
def sockets_across_workers(site, players, path):
    """The first player's socket is on one worker, and the second's on the other."""
    with contextlib.ExitStack() as stack:
        sockets = []
        for player, other_worker in zip(players, site.worker_pids, strict=True):
            with paused(other_worker):
                sockets.append(stack.enter_context(player.socket(path)))
        yield sockets


@contextlib.contextmanager
def game_across_workers(site, x_name, o_name):
    players = [Visitor(site).sign_up(name) for name in (x_name, o_name)]
    game_id = start_game(*players, rules="ultimate")
    with sockets_across_workers(site, players, f"/ws/games/{game_id}/") as sockets:
        for socket in sockets:
            wait_for(socket, 'data-ply="0"')
        yield sockets


def wait_for(socket, text):
    while text not in (message := socket.recv(timeout=20)):
        pass
    return message


def play(move, ply, mover, opponent):
    mover.send(json.dumps({"action": "move", "move": move, "ply": str(ply)}))
    wait_for(opponent, f'data-ply="{ply + 1}"')


def health(site):
    return json.loads(Visitor(site).get("/healthz").text)


def test_players_on_different_workers_see_each_others_moves(site):
    with game_across_workers(site, "anna", "boris") as (x, o):
        play("5-5", 0, x, o)
        play("5-1", 1, o, x)


def test_players_on_different_workers_see_each_other_leave(site):
    with game_across_workers(site, "carla", "denis") as (x, o):
        play("5-5", 0, x, o)
        assert "presence away" not in wait_for(x, 'data-ply="1"')
        o.close()
        wait_for(x, "presence away")


def test_challenges_and_pairings_reach_both_workers(site):
    one, other = players = [Visitor(site).sign_up(name) for name in ("elena", "fedor")]
    with sockets_across_workers(site, players, "/ws/site/") as sockets:
        for socket, challenger, name in zip(sockets, (other, one), ("elena", "fedor"), strict=True):
            wait_for(socket, 'id="inbox"')
            wait_for(socket, challenger.new_game(rules="classic", opponent="player", name=name))
        one.post("/seek/new/", pool="closed 3+2")
        game_path = other.post("/seek/new/", pool="closed 3+2").path
        assert game_path.startswith("/games/")
        for socket in sockets:
            wait_for(socket, game_path)


def test_flag_falls_once_for_both_workers(site):
    players = [Visitor(site).sign_up(name) for name in ("galina", "hamid")]
    game_id = start_game(*players, "5-5 5-1", rules="closed", clock="10+0", rated="on")
    with (
        sockets_across_workers(site, players, f"/ws/games/{game_id}/") as sockets,
        psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as database,
    ):
        database.execute("UPDATE games_game SET deadline = now() WHERE id = %s", [game_id])
        for socket in sockets:
            wait_for(socket, "X ran out of time.")
        changes = "SELECT after FROM games_ratingchange WHERE game_id = %s ORDER BY after"
        assert database.execute(changes, [game_id]).fetchall() == [(1180,), (1220,)]


def test_limit_on_a_players_sockets_is_shared_by_the_workers(site):
    player = Visitor(site).sign_up("hoarder")
    with contextlib.ExitStack() as stack:
        for _pair in range(MOST_PER_PLAYER // 2):
            for socket in stack.enter_context(
                sockets_across_workers(site, [player] * 2, "/ws/site/")
            ):
                wait_for(socket, 'id="inbox"')

        def is_refused():
            with player.socket("/ws/site/") as socket:
                return "too_many_sockets" in socket.recv(timeout=20)

        # The count starts anew each minute, and takes a second to be whole again.
        wait_until(is_refused, seconds=10)
    wait_until(lambda: not is_refused(), seconds=10)


def test_healthz_notices_that_redis_is_away_and_back(site, redis):
    redis.stop()
    assert health(site) == {"database": "ok", "channel_layer": "down", "cache": "down"}
    redis.start()
    wait_until(lambda: health(site)["channel_layer"] == "ok")


def test_pages_answer_503_while_postgresql_is_away_and_at_once_when_it_is_back(site, postgres):
    player = Visitor(site).sign_up("patient")
    postgres.stop()
    page = player.get("/accounts/password/change/")
    postgres.start()
    assert page.status == 503
    assert "database" in page.text
    assert [player.is_logged_in() for _ in range(10)] == [True] * 10


def test_dead_worker_is_replaced(site):
    dead, survivor = site.worker_pids
    started = site.log.count("Serving on")
    os.kill(dead, signal.SIGKILL)
    wait_until(lambda: site.log.count("Serving on") > started)
    assert f"Worker {dead} ended" in site.log
    with paused(survivor):
        assert Visitor(site).get("/accounts/login/").status == 200


@pytest.mark.parametrize(("number", "status"), [(signal.SIGTERM, 0), (signal.SIGKILL, -9)])
def test_workers_end_with_their_parent(site, number, status):
    workers = [psutil.Process(pid) for pid in site.worker_pids]
    site.process.send_signal(number)
    assert site.process.wait(30) == status
    wait_until(lambda: not any(is_alive(worker) for worker in workers))
    site.start()


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize(
    ("name", "url"),
    [("DATABASE_URL", "postgres://kletka:hunter2@{}/x"), ("REDIS_URL", "redis://:hunter2@{}")],
)
def test_unreachable_service_stops_the_start_and_is_named(name, url):
    env = {name: url.format(f"127.0.0.1:{free_port()}")}
    with pytest.raises(AssertionError, match=f"Cannot .* of {name}") as failure, Kletka(env):
        pass
    assert "hunter2" not in str(failure.value)
    assert "Traceback" not in str(failure.value)
