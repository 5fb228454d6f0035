"""Two real workers on PostgreSQL and Redis."""

import contextlib
import json
import os
import signal

import psutil
import pytest

from tests.support.servers import Kletka, free_port, wait_until
from tests.support.visitor import Visitor


@pytest.fixture(scope="module")
def site(postgres, redis):
    with Kletka({"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}, workers=2) as site:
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
def game_across_workers(site, x_name, o_name):
    x, o = Visitor(site).sign_up(x_name), Visitor(site).sign_up(o_name)
    game_id = x.new_game(rules="ultimate", opponent="link", side="x")
    o.post(f"/games/{game_id}/join/")
    with contextlib.ExitStack() as stack:
        sockets = []
        for player, other_worker in zip((x, o), site.worker_pids, strict=True):
            with paused(other_worker):
                sockets.append(stack.enter_context(player.socket(f"/ws/games/{game_id}/")))
            wait_for_ply(sockets[-1], 0)
        yield sockets


def wait_for_ply(socket, ply):
    while f'data-ply="{ply}"' not in socket.recv(timeout=20):
        pass


def play(move, ply, mover, opponent):
    mover.send(json.dumps({"action": "move", "move": move, "ply": str(ply)}))
    wait_for_ply(opponent, ply + 1)


def health(site):
    return json.loads(Visitor(site).get("/healthz").text)


def test_players_on_different_workers_see_each_others_moves(site):
    with game_across_workers(site, "anna", "boris") as (x, o):
        play("5-5", 0, x, o)
        play("5-1", 1, o, x)


def test_healthz_notices_that_redis_is_away_and_back(site, redis):
    redis.stop()
    assert health(site) == {"database": "ok", "channel_layer": "down"}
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
