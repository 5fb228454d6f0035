"""Load runs over real sockets: python -m benchmarks.live [--postgres] [RUN ...]"""

import argparse
import asyncio
import resource

from benchmarks.live import cost, delay
from benchmarks.live.stage import staged

RUNS = {
    run.__name__: run
    for run in (
        cost.moves,
        cost.idle,
        cost.heartbeats,
        cost.sockets,
        cost.lobby,
        cost.spectators,
        delay.engine,
        delay.endurance,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", metavar="RUN", help=f"{', '.join(RUNS)}, or all")
    parser.add_argument("--postgres", action="store_true", help="on PostgreSQL and Redis")
    options = parser.parse_args()
    names = list(RUNS) if options.runs == ["all"] else options.runs or ["moves"]
    if unknown := set(names) - set(RUNS):
        parser.error(f"no such run: {', '.join(unknown)}")

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    with staged(on_postgres=options.postgres) as stage:
        for name in names:
            print(f"\n{name}: {RUNS[name].__doc__}", flush=True)
            asyncio.run(RUNS[name](stage.site))


main()
