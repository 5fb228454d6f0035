"""A puzzle's proved answers. Judging a move is looking it up."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

# By the moves played since the start, then by each legal move: the verdict and what follows.
# {"": {"5-3": "best 3-7", "5-4": "loses 4-1"}, "5-3 3-7": {"7-1": "best", "7-2": "slower"}}
Steps = dict[str, dict[str, str]]


class Goal(StrEnum):
    WIN = "win"
    SAVE = "save"


class Verdict(StrEnum):
    BEST = "best"
    SLOWER = "slower"
    DRAWS = "draws"
    LOSES = "loses"

    @property
    def is_mistake(self) -> bool:
        return self in (Verdict.DRAWS, Verdict.LOSES)


class Answer(NamedTuple):
    verdict: Verdict
    # After a best move, the best defence, unless the puzzle is solved. After a mistake, the
    # line that punishes it.
    line: list[str]


class Solution(NamedTuple):
    steps: Steps

    def answer(self, path: Sequence[str], move: str) -> Answer:
        verdict, *line = self.steps[" ".join(path)][move].split()
        return Answer(Verdict(verdict), line)

    def best_move(self, path: Sequence[str]) -> str:
        moves = self.steps[" ".join(path)]
        return next(move for move in moves if self.answer(path, move).verdict is Verdict.BEST)

    def is_complete(self, path: Sequence[str]) -> bool:
        """Whether a path of best moves has reached the goal."""
        return " ".join(path) not in self.steps

    def main_line(self, path: Sequence[str] = ()) -> list[str]:
        """`path`, continued to the end."""
        line = list(path)
        while not self.is_complete(line):
            move = self.best_move(line)
            line += [move, *self.answer(line, move).line]
        return line
