"""What a finished game teaches. `evaluate` searches one position; the rest is arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import accumulate
from statistics import fmean

from games.engine import notebook
from games.engine.evaluation import Evaluation, chances_for
from games.engine.searching import search
from games.rules import Mark, Move, Position, Result, RuleSet

SECONDS_A_POSITION = 0.25
# A move that gives away no more of the mover's chances than this is as good as the best.
TOLERANCE = 0.03
MOST_BETTER_MOVES = 3
# Each such loss of chances halves the accuracy of a move.
HALVING_LOSS = 0.08
# A shorter game may follow the notebook strategy by chance.
FEWEST_STRATEGY_MOVES = 9


class Severity(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


LEAST_LOSS = {Severity.BLUNDER: 0.2, Severity.MISTAKE: 0.1, Severity.INACCURACY: 0.05}


@dataclass(frozen=True, slots=True)
class Mistake:
    # The number of moves played before it, so its puzzle is `positions(...)[ply]`.
    ply: int
    mark: Mark
    played: Move
    better: tuple[Move, ...]
    # The best play instead, starting with `better[0]`.
    line: tuple[Move, ...]
    # The mover's own chances with the best move, and with the one played.
    before: float
    after: float
    severity: Severity

    def is_solved_by(self, move: Move, outcome: Evaluation | None = None) -> bool:
        """Judge a retry. With `outcome`, the evaluation after it, unlisted good moves pass too."""
        if move in self.better:
            return True
        if move == self.played or outcome is None:
            return False
        return self.before - chances_for(self.mark, outcome.chances) <= TOLERANCE


@dataclass(frozen=True, slots=True)
class Review:
    # X's chances at the start and after each move.
    chances: tuple[float, ...]
    mistakes: tuple[Mistake, ...]
    # From 0 to 100; None for a side that never had a choice.
    accuracy: dict[Mark, float | None]
    # From `proved_at` moves on, best play gave `proved`, and no later move changed that.
    proved: Result | None
    proved_at: int | None


def positions(rules: RuleSet | str, moves: Sequence[Move | str]) -> list[Position]:
    """The positions to evaluate: the start, and one after each move."""
    return list(accumulate(moves, Position.play, initial=Position.start(rules)))


def evaluate(position: Position, seconds: float = SECONDS_A_POSITION) -> Evaluation:
    # With the notebook strategy, every opening but one would be X's blunder.
    return search(position, seconds, winning_strategy=False)


def review(moves: Sequence[Move | str], evaluations: Sequence[Evaluation]) -> Review:
    """Judge a game from the evaluation of each of its `positions`."""
    if len(evaluations) != len(moves) + 1:
        raise ValueError(
            f"{len(moves)} moves need {len(moves) + 1} evaluations, not {len(evaluations)}"
        )
    played = [Move.parse(str(move)) for move in moves]
    searched, evaluations = evaluations, _with_hindsight(played, evaluations)
    mistakes = []
    accuracies: dict[Mark, list[float]] = {mark: [] for mark in Mark}
    for ply, move in enumerate(played):
        mark, found = _mover(ply), evaluations[ply]
        if len(found.candidates) == 1:
            continue
        before = chances_for(mark, found.chances)
        # Hindsight follows only the move that was played. The others might have fared as badly.
        after = max(chances_for(mark, each[ply + 1].chances) for each in (searched, evaluations))
        loss = 0.0 if _is_known_best(found, move) else max(0.0, before - after)
        accuracies[mark].append(100 * 0.5 ** (loss / HALVING_LOSS))
        if severity := next((name for name, least in LEAST_LOSS.items() if loss >= least), None):
            better = _better_moves(found, mark, move)
            mistakes.append(Mistake(ply, mark, move, better, found.line, before, after, severity))
    return Review(
        chances=tuple(found.chances for found in evaluations),
        mistakes=tuple(mistakes),
        accuracy={mark: fmean(each) if each else None for mark, each in accuracies.items()},
        proved=evaluations[-1].proved,
        proved_at=_proved_at(evaluations),
    )


def review_of_strategy(game: Sequence[Position]) -> Review | None:
    """The verdict if X kept to the notebook strategy, whose sacrifices a search calls blunders."""
    if game[-1].ply < FEWEST_STRATEGY_MOVES or not notebook.follows_strategy(game[-1]):
        return None
    return Review((1.0,) * len(game), (), {Mark.X: 100.0, Mark.O: None}, Result.X, 0)


def _mover(ply: int) -> Mark:
    return Mark.O if ply % 2 else Mark.X


def _with_hindsight(moves: Sequence[Move], evaluations: Sequence[Evaluation]) -> list[Evaluation]:
    """Carry back what later searches found, so that nobody is blamed for the engine's surprise."""
    known = list(evaluations)
    for ply in reversed(range(len(moves))):
        mark, found, following = _mover(ply), known[ply], known[ply + 1]
        if found.proved:
            continue
        reached = chances_for(mark, following.chances)
        if following.proved is Result(mark) or len(found.candidates) == 1:
            known[ply] = replace(found, chances=following.chances, proved=following.proved)
        elif moves[ply] == found.move or reached > chances_for(mark, found.chances):
            known[ply] = replace(found, chances=following.chances)
    return known


def _is_known_best(found: Evaluation, move: Move) -> bool:
    """A proof stands even where the search of the next position did not find it again."""
    return move == found.move or any(
        each.move == move and found.proved and each.proved is found.proved
        for each in found.candidates
    )


def _better_moves(found: Evaluation, mark: Mark, played: Move) -> tuple[Move, ...]:
    enough = chances_for(mark, found.chances) - TOLERANCE
    return tuple(
        each.move
        for each in found.candidates[:MOST_BETTER_MOVES]
        if each.move != played and chances_for(mark, each.chances) >= enough
    )


def _proved_at(evaluations: Sequence[Evaluation]) -> int | None:
    result = evaluations[-1].proved
    if result is None:
        return None
    ply = len(evaluations) - 1
    while ply and evaluations[ply - 1].proved is result:
        ply -= 1
    return ply
