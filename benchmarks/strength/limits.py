"""The engine's start-up, speed, punctuality and memory, each in a new process."""

import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from unittest.mock import patch

from games.engine import search, warm_up
from games.rules import Position

# Long enough to fill the tree several times over.
LONG_SEARCH = 8.0
SHORT_SEARCH = 0.02


def report() -> str:
    rows = [
        "| Start | Loading | Iterations a second | Longest 20 ms search | 8 s search | Memory |",
        "|---|---|---|---|---|---|",
    ]
    # The engine reads this as it is imported, so a new process must be born with it.
    with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, NUMBA_CACHE_DIR=cache):
        for start in ("Compiling", "From the cache"):
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                rows.append(f"| {start} | {process.submit(_measure).result()} |")
    return "\n".join(rows)


def _measure() -> str:
    started = time.process_time()
    warm_up()
    loading = time.process_time() - started

    position, longest = Position.start("closed"), 0.0
    while not position.result:
        started = time.monotonic()
        move = search(position, SHORT_SEARCH).move
        longest = max(longest, time.monotonic() - started)
        position = position.play(move)

    started, cpu_before = time.monotonic(), time.process_time()
    found = search(Position.start("closed"), LONG_SEARCH)
    took, speed = time.monotonic() - started, found.iterations / (time.process_time() - cpu_before)

    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    return (
        f"{loading:.1f} s | {speed:,.0f} | {1000 * longest:.1f} ms | {took:.3f} s"
        f" | {peak / 1e6:.0f} MB"
    )
