"""Checks a move, and its rivals if it looks bad, each by a search of the position after it."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import cast

from games.engine.counted import counted_search
from games.engine.evaluation import Candidate, Evaluation, chances_for
from games.engine.review import SECONDS_A_POSITION, positions
from games.engine.verdicts import good_enough, severity_of
from games.rules import Move, Position, RuleSet

# In seconds.
QUICK_LOOK = 0.025
# The quick look dismisses a move only if it falls this far short of a good one.
DOUBT = 0.15


@dataclass(frozen=True)
class Search:
    """One short job, to be called in any process."""

    position: Position
    seconds: float

    def __call__(self) -> Evaluation:
        return counted_search(self.position, self.seconds)


# Yields each search that it needs, is sent the answer, and returns the judged evaluation.
Judging = Generator[Search, Evaluation, Evaluation]


def judge_game(rules: RuleSet | str, moves: Sequence[Move | str]) -> list[Evaluation]:
    """Judge each of a game's positions, here and now."""
    # The check of one move is the search of the next position.
    run = cache(Search.__call__)
    return [judge(position, played, run) for position, played in turns(rules, moves)]


def turns(rules: RuleSet | str, moves: Sequence[Move | str]) -> list[tuple[Position, Move | None]]:
    """Each position with the move that was played in it, which the last one lacks."""
    played = [Move.parse(str(move)) for move in moves]
    return list(zip(positions(rules, moves), [*played, None], strict=True))


def judge(
    position: Position, played: Move | None, run: Callable[[Search], Evaluation] = Search.__call__
) -> Evaluation:
    steps = judging(position, played)
    try:
        search = next(steps)
        while True:
            search = steps.send(run(search))
    except StopIteration as finished:
        return cast(Evaluation, finished.value)


def judging(position: Position, played: Move | None) -> Judging:
    """Evaluate a position. If `played` may be a mistake, every move comes back checked."""
    found = yield Search(position, SECONDS_A_POSITION)
    if played is None:
        return found
    moves = _Moves(position, found)
    yield from moves.check(played, SECONDS_A_POSITION)
    if not severity_of(chances_for(position.turn, found.chances), moves.worth(played)):
        # It keeps the figure that can be compared with its rivals'.
        passed = (replace(each, is_checked=each.move == played) for each in found.candidates)
        return replace(found, candidates=tuple(passed))

    rivals = [move for move in moves.candidates if move != played]
    for move in rivals:
        yield from moves.check(move, QUICK_LOOK)
    best = moves.worth(played)
    for move in sorted(rivals, key=moves.worth, reverse=True):
        if moves.worth(move) >= good_enough(best) - DOUBT:
            yield from moves.check(move, SECONDS_A_POSITION)
            best = max(best, moves.worth(move))
    ranked = sorted(moves.candidates, key=moves.worth, reverse=True)
    candidates = tuple(moves.candidates[move] for move in ranked)
    return replace(found, candidates=candidates, line=moves.lines.get(ranked[0], (ranked[0],)))


class _Moves:
    """What is known so far of each move in a position."""

    def __init__(self, position: Position, found: Evaluation) -> None:
        self.position = position
        self.candidates = {each.move: each for each in found.candidates}
        self.lines = {found.move: found.line}

    def worth(self, move: Move) -> float:
        return chances_for(self.position.turn, self.candidates[move].chances)

    def check(self, move: Move, seconds: float) -> Generator[Search, Evaluation, None]:
        if not self.candidates[move].proved:
            after = yield Search(self.position.play(move), seconds)
            self.candidates[move] = Candidate(move, after.chances, after.proved, is_checked=True)
            self.lines[move] = (move, *after.line)
