from concurrent.futures import Future

import pytest

from games.workers import pool


@pytest.fixture
def searches(monkeypatch):
    """Runs the pool's jobs in this process, and lists their priorities."""
    priorities = []

    def submit(priority, call):
        priorities.append(priority)
        future = Future()
        future.set_result(call())
        return future

    monkeypatch.setattr(pool, "submit", submit)
    return priorities


@pytest.fixture
def broken_numba(tmp_path):
    """A folder to put first on a process's path."""
    (tmp_path / "numba.py").write_text("raise ImportError('no LLVM for this processor')")
    return tmp_path
