import argparse
import time
from collections import Counter, defaultdict
from statistics import fmean

from benchmarks.reviews.audit import audit
from benchmarks.reviews.games import RANDOM, fixtures, play

COLUMNS = (
    "mistakes and blunders",
    "audited",
    "cleared",
    "accepted",
    "accepted, but a proved loss",
    "rejected",
    "rejected, but a proved win",
)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.reviews", description="Check reviews against deeper searches."
    )
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--puzzles", type=int, default=2, help="to audit in each game (default: 2)")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    totals: Counter[str] = Counter()
    accuracies = defaultdict(list)
    _row("Game", "Rules", "Levels", *map(str.capitalize, COLUMNS))
    _row(*["---"] * (3 + len(COLUMNS)))
    for number, (rules, pair) in enumerate(fixtures(options.games)):
        seed = f"{options.seed}-{number}"
        game = play(rules, pair, seed)
        verdict, counts = audit(game, options.puzzles, seed)
        totals += counts
        for mark, score in verdict.accuracy.items():
            if score is not None:
                accuracies[game.levels[mark]].append(score)
        _row(number + 1, rules, f"{pair[0]}, {pair[1]}", *(counts[name] for name in COLUMNS))
    _row("All", "", "", *(totals[name] for name in COLUMNS))

    print("\n| Player | Games | Mean accuracy | Least | Most |\n|---|---|---|---|---|")
    for level, scores in sorted(accuracies.items()):
        name = "Random" if level == RANDOM else f"Level {level}"
        _row(name, len(scores), *(f"{each(scores):.0f}%" for each in (fmean, min, max)))
    print(f"\n{time.process_time():.0f} s of CPU")


def _row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
