"""Ratings for the levels, from each one's games against the level below."""

from collections.abc import Sequence
from itertools import accumulate
from statistics import median

from games.bots.score import elo_difference

# A new bot's rating, which lies midway between the two middle levels.
MIDDLE = 1200


def from_steps(steps: Sequence[Sequence[float]]) -> list[int]:
    """`steps` has the scores of level 2 against level 1, then of 3 against 2, and so on."""
    ratings = list(accumulate(map(_step, steps), initial=0.0))
    return [round(MIDDLE + rating - median(ratings)) for rating in ratings]


def _step(scores: Sequence[float]) -> float:
    # One more draw keeps a clean sweep from giving an endless difference.
    return elo_difference((sum(scores) + 0.5) / (len(scores) + 1))
