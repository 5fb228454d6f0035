"""Mine a set of puzzles into puzzles/sets/.

    python -m scripts.mine_puzzles NUMBER

The number names the set and seeds it, and every budget is a count, so one engine always mines the
same set. An interrupted run goes on from its progress file. A released set is never mined again.
"""

import argparse
import json
import time
from pathlib import Path

from puzzles import sets
from scripts.mine_puzzles.mining import Find, Mine
from scripts.mine_puzzles.packing import rows


def main() -> None:
    parser = argparse.ArgumentParser(description="Mine a set of puzzles into puzzles/sets/.")
    parser.add_argument("number", type=int, help="the set's number, counted from 1")
    parser.add_argument("--progress", type=Path, help="default: mining-NUMBER.jsonl")
    arguments = parser.parse_args()
    number = arguments.number
    progress = arguments.progress or Path(f"mining-{number}.jsonl")

    progress.touch()
    finds = [Find(*json.loads(line)) for line in progress.read_text().splitlines()]
    taken = {row.id for earlier in range(1, number) for row in sets.read(earlier)}
    taken |= {find.id for find in finds}
    with progress.open("a", buffering=1) as file:
        for rules in sets.RULES:
            mine = Mine(rules, number, finds, taken)
            for find in mine.dig():
                file.write(json.dumps(find) + "\n")
                finds.append(find)
                if len(finds) % 100 == 0:
                    seconds = f"{time.process_time():.0f} s"
                    print(seconds, rules, find.game, dict(sorted(mine.counts.items())), flush=True)
    sets.write(number, rows(finds, with_days=number == 1))
    print(f"Mined {len(finds)} puzzles in {time.process_time():.0f} s of CPU.")
    print(f"Load them with a migration that calls load_set({number}), and delete {progress}.")


if __name__ == "__main__":
    main()
