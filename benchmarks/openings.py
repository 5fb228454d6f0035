"""How X scores from the openings drawn by lot, when one level of the computer plays both sides."""

import argparse
import math
from itertools import cycle, islice
from random import Random
from statistics import fmean, stdev
from unittest.mock import patch

from games.engine import levels
from games.engine.counted import NO_HURRY
from games.engine.evaluation import SCORES
from games.rules import Position, replay
from games.rules.lot import even_openings

LEVEL = 7
TARGET = (0.45, 0.55)


# The level's count of iterations ends each search, so a busy machine gives the same figures.
@patch.object(levels, "LONGEST_THOUGHT", NO_HURRY)
def x_score(position: Position, dice: Random) -> float:
    while not position.result:
        position = position.play(levels.choose_move(LEVEL, position, dice))
    return SCORES[position.result]


def summary(scores: list[float]) -> str:
    margin = 1.96 * stdev(scores) / math.sqrt(len(scores))
    counts = ", ".join(str(scores.count(score)) for score in (1, 0.5, 0))
    return f"{100 * fmean(scores):.1f}% ± {100 * margin:.1f} | {counts}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.openings", description=__doc__)
    parser.add_argument("--rules", nargs="+", default=["ultimate", "closed"])
    parser.add_argument("--games", type=int, default=2400, help="spread evenly over each list")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    try:
        lists = {rules: even_openings(rules) for rules in options.rules}
    except ValueError as error:
        parser.error(str(error))
    if options.games < 2:
        parser.error("--games must be at least 2")

    print("| Rules | X's score, 95% interval | X won, drew, lost | Within 45–55% |")
    print("|---|---|---|---|")
    for rules, openings in lists.items():
        dice = Random(options.seed)
        shuffled = dice.sample(openings, len(openings))
        starts = [replay(rules, opening) for opening in islice(cycle(shuffled), options.games)]
        scores = [x_score(start, dice) for start in starts]
        is_met = TARGET[0] <= fmean(scores) <= TARGET[1]
        print(f"| `{rules}` | {summary(scores)} | {'yes' if is_met else 'no'} |", flush=True)


if __name__ == "__main__":
    main()
