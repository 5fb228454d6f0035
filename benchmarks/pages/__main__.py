import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmarks import release

TARGET = 0.5
HERE = Path(__file__).parent
# The first visits to each page load its templates, and are not counted.
WARM_UP, VISITS = 10, 60
# Visits that one version makes before the other has its turn.
TURN = 5

# An address, and the ids of those who read it in turn.
Visit = tuple[str, list[int]]
# Given an address, its reader and whether the lobby is watched, gives CPU seconds.
Version = Callable[[str, int, bool], float]


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.pages",
        description="Compare what the most visited pages cost today and in release 1.0.0.",
    )
    parser.add_argument(
        "--bare", action="store_true", help="leave out the ASGI handler's threads and connections"
    )
    flags = ["--bare"] if parser.parse_args().bare else []
    with tempfile.TemporaryDirectory() as scratch:
        code, old_data, new_data = (Path(scratch, name) for name in ("code", "old", "new"))
        code.mkdir()
        release.export(code)
        filling = [sys.executable, HERE / "filling.py", "20000", str(WARM_UP + VISITS)]
        plan = json.loads(subprocess.check_output(filling, env=_environment(code, old_data)))
        shutil.copytree(old_data, new_data)
        with serving(code, old_data, flags) as old, serving(release.ROOT, new_data, flags) as new:
            worst = compare(plan, [old, new])
    print(f"\nThe worst warm ratio is {worst:.2f}; the target is {TARGET} or less.")


def compare(plan: dict[str, list[Visit]], versions: Sequence[Version]) -> float:
    """Print a table, and return the worst warm ratio that the target is for."""
    print("| Page | Warm: 1.0.0 | Today | Ratio | Cold: 1.0.0 | Today | Ratio |")
    print("|---" * 7 + "|")
    worst = max(_row(page, visits, versions, is_watched=True) for page, visits in plan.items())
    _row("Home, while nobody has it open", plan["Home"], versions, is_watched=False)
    return worst


def _row(page: str, visits: list[Visit], versions: Sequence[Version], *, is_watched: bool) -> float:
    _costs(visits[:WARM_UP], 0, versions, is_watched)
    cold, warm = (_costs(visits[WARM_UP:], reader, versions, is_watched) for reader in (0, 1))
    cells = [f"{old:.1f} ms | {new:.1f} ms | {new / old:.2f}" for old, new in (warm, cold)]
    print("|", " | ".join([page, *cells]), "|", flush=True)
    return warm[1] / warm[0]


def _costs(
    visits: list[Visit], reader: int, versions: Sequence[Version], is_watched: bool
) -> list[float]:
    """Each version's mean, in milliseconds. They take turns, so that load slows both alike."""
    costs: list[list[float]] = [[] for _ in versions]
    for start in range(0, len(visits), TURN):
        for version, seen in zip(versions, costs, strict=True):
            for address, readers in visits[start : start + TURN]:
                seen.append(version(address, readers[reader], is_watched) * 1000)
    return [statistics.mean(seen) for seen in costs]


@contextmanager
def serving(code: Path, data: Path, flags: list[str]) -> Iterator[Version]:
    with subprocess.Popen(
        [sys.executable, HERE / "serving.py", *flags],
        env=_environment(code, data),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def cost(*request: object) -> float:
            assert process.stdout
            print(json.dumps(request), file=process.stdin, flush=True)
            if not (line := process.stdout.readline()):
                raise SystemExit(f"The site in {code} stopped. Its error is above.")
            return float(line)

        yield cost


def _environment(code: Path, data: Path) -> dict[str, str]:
    """Default settings, which are those for production, on SQLite."""
    ours = ("KLETKA_", "DATABASE_URL", "REDIS_URL")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "KLETKA_DATA_DIR": str(data),
        # Or each pause between two turns would be reported as an outage.
        "KLETKA_LOG_LEVEL": "error",
        "PYTHONPATH": str(code),
    }


if __name__ == "__main__":
    main()
