import os
import subprocess
import sys
from pathlib import Path

import pytest

import games.engine
from games.engine import cache

ENGINE = Path(games.engine.__file__).parent
COMPILE_SOMETHING = "from games.engine.compiled.board import lowest; print(lowest(8))"


def run(code, **environment):
    inherited = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    return subprocess.run(
        [sys.executable, "-c", code],
        cwd=ENGINE.parent.parent,
        env=inherited | {name: str(value) for name, value in environment.items()},
        capture_output=True,
        check=True,
        text=True,
    ).stdout.strip()


@pytest.mark.slow
def test_web_process_can_import_the_engine_without_numba_or_django():
    code = """
import sys
from games.engine import levels, review, search
from games.rules import Position
search(Position.start("classic"))
print({"django", "numba", "numpy"} & set(sys.modules))
"""
    assert run(code) == "set()"


@pytest.mark.slow
def test_engine_that_cannot_load_says_why():
    code = """
import sys
from games.engine import EngineUnavailable, warm_up
sys.modules["numba"] = None
try:
    warm_up()
except EngineUnavailable as error:
    print(error)
"""
    assert "numba" in run(code)


@pytest.mark.slow
@pytest.mark.parametrize("variable", ["NUMBA_CACHE_DIR", "XDG_CACHE_HOME"])
def test_machine_code_is_cached_in_the_users_folder(variable, tmp_path):
    assert run(COMPILE_SOMETHING, **{variable: tmp_path}) == "3"
    assert list(tmp_path.rglob("*.nbi"))
    assert not list(ENGINE.rglob("*.nbi"))


@pytest.mark.slow
def test_engine_runs_uncached_where_the_cache_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert run(COMPILE_SOMETHING, NUMBA_CACHE_DIR=tmp_path / "file" / "cache") == "3"
    assert not list(ENGINE.rglob("*.nbi"))


@pytest.mark.slow
def test_damaged_cache_is_compiled_anew(tmp_path):
    run(COMPILE_SOMETHING, NUMBA_CACHE_DIR=tmp_path)
    (index,) = tmp_path.rglob("*.nbi")
    index.write_bytes(b"")
    # One small function stands for the search, which takes many seconds to compile.
    code = """
from games.engine import warm_up
from games.engine.compiled import board, searcher
searcher.Searcher = lambda: print(board.lowest(8))
warm_up()
"""
    assert run(code, NUMBA_CACHE_DIR=tmp_path) == "3"
    assert index.read_bytes()


def test_cache_that_was_filled_on_another_processor_is_filled_again(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE_FOLDER", tmp_path / "engine")
    monkeypatch.setattr(cache, "CPU_INFO", tmp_path / "cpuinfo")

    def needs_compiling_on(model, flags, speed):
        cache.CPU_INFO.write_text(f"model name\t: {model}\ncpu MHz\t: {speed}\nflags\t: {flags}\n")
        return cache.needs_compiling()

    assert needs_compiling_on("EPYC", "sse2 avx2", 2400)
    cache.mark_compiled()
    assert not needs_compiling_on("EPYC", "sse2 avx2", 3100)
    assert needs_compiling_on("EPYC", "sse2", 2400)
    assert needs_compiling_on("Xeon", "sse2 avx2", 2400)
