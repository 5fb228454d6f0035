"""How much better than chance a side chose its moves."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

# Each such loss of chances halves the score of a move.
HALVING_LOSS = 0.08
# The search's figures for moves of equal worth differ by this much.
NOISE = 0.01


class Choice(NamedTuple):
    # The chances lost by the move that was played, and by each of the legal moves.
    loss: float
    possible_losses: Sequence[float]


def accuracy(choices: Sequence[Choice]) -> float | None:
    """100 for the best moves, 0 for what dice would score, and None if no choice mattered.

    A move weighs as much as there was to get wrong, so a lost game earns nothing by going on.
    """
    missed = sum(_fault(each.loss) for each in choices)
    by_chance = sum(fmean(map(_fault, each.possible_losses)) for each in choices)
    return 100 * max(0.0, 1 - missed / by_chance) if by_chance else None


def _fault(loss: float) -> float:
    return 1 - float(0.5 ** (max(0.0, loss - NOISE) / HALVING_LOSS))
