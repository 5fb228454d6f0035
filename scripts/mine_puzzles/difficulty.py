"""A puzzle's first rating, from how often the computer's levels fail it."""

from random import Random

from games.engine.levels import choose_move
from games.rules import Position
from puzzles.solution import Solution, Verdict

# The levels above these solve nearly everything.
LEVELS = range(1, 7)
TRIES = 4
EASIEST, HARDEST = 600, 2400


def first_rating(start: Position, solution: Solution, dice: Random) -> int:
    tries = [_solves(level, start, solution, dice) for level in LEVELS for _ in range(TRIES)]
    return round(HARDEST - (HARDEST - EASIEST) * sum(tries) / len(tries))


def _solves(level: int, position: Position, solution: Solution, dice: Random) -> bool:
    path: list[str] = []
    while True:
        move = str(choose_move(level, position, dice))
        answer = solution.answer(path, move)
        if answer.verdict is Verdict.SLOWER:
            # It is asked again, as a player would be; let it find the move.
            move = solution.best_move(path)
            answer = solution.answer(path, move)
        if answer.verdict is not Verdict.BEST:
            return False
        if not answer.line:
            return True
        path += [move, *answer.line]
        position = position.play(move).play(answer.line[0])
