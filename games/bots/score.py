"""What a match says about two players' strength."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, stdev

_ERRORS_IN_95_PERCENT = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Score:
    """One player's points (1, 0.5 or 0) in each game. Every two in a row swap the sides."""

    points: Sequence[float]

    @property
    def share(self) -> float:
        return fmean(self.points)

    @property
    def interval(self) -> tuple[float, float]:
        """Where the true share lies, 95 times in 100."""
        # The two games of a pair share an opening and cancel X's advantage, so it is the sample.
        pairs = [fmean(self.points[start : start + 2]) for start in range(0, len(self.points), 2)]
        # Agresti and Coull's two wins and two losses: without them 2–0 would leave no doubt.
        pairs += [1.0, 0.0]
        middle = fmean(pairs)
        margin = _ERRORS_IN_95_PERCENT * stdev(pairs) / math.sqrt(len(pairs))
        return max(0.0, middle - margin), min(1.0, middle + margin)

    @property
    def tally(self) -> str:
        return f"+{self.points.count(1)} ={self.points.count(0.5)} -{self.points.count(0)}"


def elo_difference(share: float) -> float:
    """The lead in rating that expects this share of the points. Infinite for all or none."""
    if share in (0, 1):
        return math.inf if share else -math.inf
    return 400 * math.log10(share / (1 - share))
