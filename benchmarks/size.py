"""The memory, CPU time and disk that a small site takes: python -m benchmarks.size [--postgres]"""

import argparse
import asyncio
import itertools
import os
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from urllib.parse import urlencode

import psutil
from websockets.asyncio.client import ClientConnection

from benchmarks.live.crowd import HEARTBEAT, connected, play_out, seats_at
from benchmarks.live.stage import Stage, Table, random_game, set_tables, staged
from tests.support.servers import Kletka, wait_until
from tests.support.visitor import Visitor

GAMES = 100
SECONDS_A_MOVE = 3
TIMED_MOVES = 20
SECONDS_A_PAGE = 0.5
PAGES = ("/", "/games/", "/leaderboard/", "/players/user1/", "/puzzles/", "/tournaments/")
MB = 10**6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="with Redis and two workers")
    on_postgres = parser.parse_args().postgres
    with tempfile.TemporaryDirectory() as no_engine_yet:
        os.environ["NUMBA_CACHE_DIR"] = no_engine_yet
        with staged(on_postgres=on_postgres, workers=2 if on_postgres else 1) as stage:
            _run(stage)


def _run(stage: Stage) -> None:
    from core.periodic import AWAKE_FOR, PAUSE_IN_SLEEP

    empty = _sizes(stage.site)
    # The site falls asleep, and the database writes out what the start left.
    time.sleep(AWAKE_FOR + PAUSE_IN_SLEEP)
    with _measuring(stage, "Nobody there but a health check"):
        for _ in range(2):
            assert Visitor(stage.site).get("/healthz").status == 200
            time.sleep(30)
    reader = Visitor(stage.site).sign_up("reader")
    asyncio.run(_play(stage, set_tables(GAMES, Random(0)), reader))
    for name, size in _sizes(stage.site).items():
        growth = (size - empty[name]) * 1000 / GAMES
        print(f"The {name}: {empty[name] / MB:.1f} MB, and {growth / MB:.1f} MB for 1,000 games")
    with _measuring(stage, "The engine compiles"):
        wait_until(lambda: _analyse(reader, seed=0), seconds=600)
    with _measuring(stage, "Analysis and sign-ups"):
        # Enough that every worker starts its engine.
        for number in range(1, 9):
            wait_until(lambda: _analyse(reader, seed=number))  # noqa: B023
            Visitor(stage.site).sign_up(f"newcomer{number}")


async def _play(stage: Stage, tables: list[Table], reader: Visitor) -> None:
    async with connected(stage.site, seats_at(tables)) as sockets:
        beside = [asyncio.create_task(work) for work in (_beat(sockets), _browse(reader))]
        with _measuring(stage, f"{GAMES} games and {1 / SECONDS_A_PAGE:.0f} pages a second"):
            await play_out(stage.site, tables, sockets, SECONDS_A_MOVE, plies=slice(TIMED_MOVES))
        for task in beside:
            if not task.cancel():
                task.result()
        await play_out(stage.site, tables, sockets, plies=slice(TIMED_MOVES, None))


async def _beat(sockets: list[ClientConnection]) -> None:
    for socket, pause in zip(itertools.cycle(sockets), _ticks(HEARTBEAT / len(sockets))):
        await asyncio.sleep(pause)
        await socket.send('{"action": "ping"}')


async def _browse(reader: Visitor) -> None:
    for path, pause in zip(itertools.cycle(PAGES), _ticks(SECONDS_A_PAGE)):
        await asyncio.sleep(pause)
        page = await asyncio.to_thread(reader.get, path)
        assert page.status == 200, path


def _ticks(every: float) -> Iterator[float]:
    """The pauses that keep this pace, however long the work between them takes."""
    for due in itertools.count(time.monotonic(), every):
        yield due - time.monotonic()


def _analyse(reader: Visitor, seed: int) -> bool:
    query = urlencode({"rules": "ultimate", "moves": " ".join(random_game(Random(seed))[:8])})
    return bool(reader.get(f"/analysis/evaluation/?{query}").status == 200)


@contextmanager
def _measuring(stage: Stage, name: str) -> Iterator[None]:
    """Prints what all the set-up's processes took. Memory that they share is counted once."""
    readings, is_over = [], threading.Event()

    def read_memory() -> None:
        while not is_over.wait(0.1):
            with suppress(psutil.NoSuchProcess):
                readings.append(sum(each.memory_full_info().pss for each in _processes(stage)))

    reading = threading.Thread(target=read_memory, daemon=True)
    started, cpu_before = time.monotonic(), _cpu_seconds(stage)
    written_before = _bytes_written(stage)
    reading.start()
    yield
    is_over.set()
    reading.join()
    seconds, cpu = time.monotonic() - started, _cpu_seconds(stage) - cpu_before
    print(
        f"{name}: at most {max(readings) // MB} MB; "
        f"{cpu:.1f} s of CPU in {seconds:.0f} s, {cpu / seconds:.1%} of a core; "
        f"{(_bytes_written(stage) - written_before) / 1000 / seconds:.1f} kB written a second"
    )


def _processes(stage: Stage) -> Iterator[psutil.Process]:
    for service in filter(None, (stage.site, stage.postgres, stage.redis)):
        parent = psutil.Process(service.pid)
        yield from (parent, *parent.children(recursive=True))


def _cpu_seconds(stage: Stage) -> float:
    times = (process.cpu_times() for process in _processes(stage))
    return sum(t.user + t.system + t.children_user + t.children_system for t in times)


def _bytes_written(stage: Stage) -> int:
    return sum(process.io_counters().write_bytes for process in _processes(stage))


def _sizes(site: Kletka) -> dict[str, int]:
    from django.db import connection

    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # New rows first fill the pages that migrations freed. A backup is a copy of the file.
            cursor.execute(
                "SELECT (page_count - freelist_count) * page_size"
                " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            )
            return {"database": cursor.fetchone()[0]}
        cursor.execute("SELECT pg_database_size(current_database())")
        (database,) = cursor.fetchone()
    return {
        "database": database,
        "backup": Path(site.manage("backup").stdout.strip()).stat().st_size,
    }


if __name__ == "__main__":
    main()
