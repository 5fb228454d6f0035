import os
import subprocess
import sys
import threading
import time
from concurrent.futures import wait
from functools import partial
from unittest.mock import Mock

import psutil
import pytest

from core.pool import Pool, PoolFull, Priority, scheduling, timed
from games.engine import EngineUnavailable, warm_up
from tests.support.servers import wait_until

pytestmark = pytest.mark.slow


def engine_pool(**options):
    return Pool("engine", 1, load=warm_up, unavailable=EngineUnavailable, **options)


def plain_pool():
    return Pool("test", 1, load=os.getpid, unavailable=OSError, idle_life=1)


def in_worker(code):
    return partial(eval, code)


def until_exists(path):
    return in_worker(
        f"[__import__('time').sleep(0.01)"
        f" for _ in iter(__import__('pathlib').Path({str(path)!r}).exists, True)]"
    )


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(scope="module")
def pool():
    return engine_pool(idle_life=5)


@pytest.fixture
def release(pool, tmp_path):
    """Keeps the worker busy until it is called."""
    gate = tmp_path / "gate"
    wait_until(pool.submit(Priority.URGENT, until_exists(gate)).running)
    yield gate.touch
    gate.touch()


def test_worker_runs_at_low_priority_and_without_django(pool):
    pid = pool.submit(Priority.URGENT, os.getpid).result()
    modules = pool.submit(Priority.URGENT, in_worker("list(__import__('sys').modules)")).result()
    assert psutil.Process(pid).nice() >= 10
    assert "numba" in modules
    assert "django" not in modules


def order_of_jobs(monkeypatch, priorities):
    """The order in which a new pool runs jobs that all wait from the start, and take 1 s each."""
    order, is_queued = [], threading.Event()
    worker = Mock(run=lambda call, _timeout: call())
    monkeypatch.setattr(scheduling, "Worker", lambda: worker)
    monkeypatch.setattr(scheduling, "timed", lambda call: (call(), 1 if order else 0))
    pool = plain_pool()
    wait_until(pool.submit(Priority.URGENT, is_queued.wait).running)
    jobs = [pool.submit(each, partial(order.append, each)) for each in priorities]
    is_queued.set()
    wait(jobs)
    return order


def test_moves_go_before_analysis_and_analysis_before_reviews(monkeypatch):
    assert order_of_jobs(monkeypatch, reversed(Priority)) == list(Priority)


def test_no_priority_shuts_another_out(monkeypatch):
    order = order_of_jobs(monkeypatch, sorted(list(Priority) * 16))
    assert [order[:18].count(each) for each in Priority] == [8, 8, 2, 0]
    assert order[-16:] == [Priority.IDLE] * 16


def test_pool_is_busy_with_any_job_but_an_idle_one(monkeypatch):
    monkeypatch.setattr(scheduling, "Worker", lambda: Mock(run=lambda call, _timeout: call()))
    pool, gate = plain_pool(), threading.Event()
    wait_until(pool.submit(Priority.IDLE, gate.wait).running)
    assert not pool.was_busy_within(600)
    job = pool.submit(Priority.BACKGROUND, int)
    assert pool.was_busy_within(0)
    job.cancel()
    gate.set()
    assert (pool.was_busy_within(0), pool.was_busy_within(600)) == (False, True)


def test_timed_job_leaves_out_its_wait(pool, release):
    job = pool.submit(Priority.URGENT, partial(timed, int))
    time.sleep(0.2)
    release()
    assert job.result()[1] < 0.2


def test_full_queue_refuses_analysis_but_still_takes_moves(pool, release):
    waiting = [pool.submit(Priority.AWAITED, int) for _ in range(pool.places)]
    with pytest.raises(PoolFull):
        pool.submit(Priority.AWAITED, int)
    move = pool.submit(Priority.URGENT, int)
    waiting[0].cancel()
    late = pool.submit(Priority.AWAITED, int)
    release()
    assert (move.result(), late.result()) == (0, 0)


def test_job_that_raises_or_prints_leaves_the_worker_working(pool):
    pid = pool.submit(Priority.URGENT, os.getpid).result()
    assert pool.submit(Priority.URGENT, partial(print, "noise", flush=True)).result() is None
    with pytest.raises(ZeroDivisionError):
        pool.submit(Priority.URGENT, in_worker("1 / 0")).result()
    assert pool.submit(Priority.URGENT, os.getpid).result() == pid


def test_job_of_a_killed_worker_is_done_by_a_new_one(pool, tmp_path):
    pid = pool.submit(Priority.URGENT, os.getpid).result()
    job = pool.submit(Priority.URGENT, until_exists(tmp_path / "gate"))
    wait_until(job.running)
    psutil.Process(pid).kill()
    (tmp_path / "gate").touch()
    assert isinstance(job.result(), list)
    assert pool.submit(Priority.URGENT, os.getpid).result() != pid


def test_idle_worker_stops_and_the_next_job_starts_another():
    pool = engine_pool(idle_life=0.05)
    job = pool.submit(Priority.URGENT, os.getpid)
    wait_until(lambda: pool.is_loading)
    pid = job.result()
    assert not pool.is_loading
    wait_until(lambda: not psutil.pid_exists(pid))
    assert pool.submit(Priority.URGENT, os.getpid).result() != pid


def test_busy_worker_does_not_outlive_a_killed_server():
    script = (
        "import os, time, functools; from core.pool import Pool, Priority;"
        "pool = Pool('test', 1, load=os.getpid, unavailable=OSError);"
        "pid = pool.submit(Priority.URGENT, os.getpid).result();"
        "job = pool.submit(Priority.URGENT, functools.partial(time.sleep, 600));"
        "time.sleep(0.1); print(pid, flush=True); job.result()"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as server:
        pid = int(server.stdout.readline())
        server.kill()
    wait_until(lambda: has_ended(pid))


def test_engine_that_cannot_load_says_why_until_it_can(broken_numba, monkeypatch):
    monkeypatch.setattr(scheduling, "RELOAD_AFTER", 0)
    monkeypatch.syspath_prepend(broken_numba)
    pool = engine_pool(idle_life=0.05)
    with pytest.raises(EngineUnavailable, match="no LLVM"):
        pool.submit(Priority.URGENT, int).result()
    assert "no LLVM" in pool.fault

    (broken_numba / "numba.py").unlink()
    pool.wake()
    wait_until(lambda: pool.fault is None)
