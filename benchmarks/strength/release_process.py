"""Answers `release.py`, a line for a line. Here `games` is the release's own package."""

import json
import sys
import time
from functools import lru_cache
from random import Random

from games.engine import levels, warm_up
from games.engine.compiled.searcher import Searcher
from games.rules import Position


@lru_cache(maxsize=256)
def position_after(rules: str, moves: tuple[str, ...]) -> Position:
    return position_after(rules, moves[:-1]).play(moves[-1]) if moves else Position.start(rules)


def answer(move: str) -> None:
    print(json.dumps([time.process_time(), move]), flush=True)


def main() -> None:
    dice, searcher = Random(int(sys.argv[1])), Searcher(clock=time.process_time)
    warm_up()
    answer("ready")
    for line in sys.stdin:
        level, seconds, rules, moves = json.loads(line)
        position = position_after(rules, tuple(moves))
        if level is None:
            answer(str(searcher.search(position, seconds).move))
        else:
            answer(str(levels.choose_move(level, position, dice, seconds)))


if __name__ == "__main__":
    main()
