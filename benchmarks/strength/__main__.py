import argparse
from collections.abc import Iterator
from importlib.util import find_spec

from benchmarks.strength import limits
from benchmarks.strength.match import Player, play_match
from benchmarks.strength.players import OpenSpiel, engine, level
from games.engine.levels import LEVELS, SHARE_OF_CLOCK

SUITES = ("openspiel", "openspiel-x10", "playouts", "levels", "limits")
SECONDS_A_MOVE = 0.02


def matches(suite: str, seed: int) -> Iterator[tuple[str, str, Player, Player]]:
    if suite == "playouts":
        for rules in ("closed", "ultimate"):
            plain = engine(SECONDS_A_MOVE, playouts=True)
            yield "Engine against plain playouts", rules, engine(SECONDS_A_MOVE), plain
    elif suite == "levels":
        # Level 8 gets a fiftieth of its usual second, so its score is a floor.
        clock = SECONDS_A_MOVE / SHARE_OF_CLOCK
        for number in list(LEVELS)[1:]:
            upper, lower = level(number, clock, seed), level(number - 1, 3600, seed + 1)
            yield f"Level {number} against level {number - 1}", "closed", upper, lower
    else:
        factor = 10 if suite == "openspiel-x10" else 1
        rival = OpenSpiel(factor * SECONDS_A_MOVE, seed)
        yield (
            f"Engine against OpenSpiel, {factor}× the CPU",
            "closed",
            engine(SECONDS_A_MOVE),
            rival,
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.strength", description="Play matches at 20 ms of CPU a move."
    )
    parser.add_argument("--suites", nargs="+", choices=SUITES, default=SUITES)
    parser.add_argument("--games", type=int, default=200, help="in each match (default: 200)")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.games < 4 or options.games % 2:
        parser.error("--games must be even, and at least 4")
    if any("openspiel" in suite for suite in options.suites) and not find_spec("pyspiel"):
        parser.error("OpenSpiel is missing: pip install -r benchmarks/requirements.txt")

    suites = [suite for suite in options.suites if suite != "limits"]
    if suites:
        print("| Match | Rules | Score, 95% interval | Games | CPU a move | Opponent's |")
        print("|---|---|---|---|---|---|")
    for suite in suites:
        for name, rules, one, other in matches(suite, options.seed):
            summary = play_match(rules, one, other, options.games, options.seed)
            print(f"| {name} | `{rules}` | {summary} |", flush=True)
    if "limits" in options.suites:
        print(f"\n{limits.report()}")


if __name__ == "__main__":
    main()
