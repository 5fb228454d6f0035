import math
from random import Random

import pytest

from games.bots.score import Score, elo_difference


def test_hand_worked_match():
    # Pairs of 1, ½, ¾ and ¾, and the added 1 and 0: a mean of ⅔ and a variance of 17/120.
    score = Score([1, 1, 1, 0, 0.5, 1, 1, 0.5])
    margin = 1.96 * math.sqrt(17 / 120 / 6)
    assert (score.share, score.tally) == (0.75, "+5 =2 -1")
    assert score.interval == pytest.approx((2 / 3 - margin, 2 / 3 + margin), abs=1e-4)


@pytest.mark.parametrize("games", [1, 2, 3, 10, 400])
def test_clean_sweep_leaves_some_doubt(games):
    low, high = Score([1] * games).interval
    assert low < high == 1


@pytest.mark.parametrize(("games", "strength"), [(10, 0.5), (20, 0.9), (100, 0.6)])
def test_interval_holds_the_true_share_at_least_95_times_in_100(games, strength):
    dice = Random(1)
    matches = [Score([dice.random() < strength for _ in range(games)]) for _ in range(400)]
    intervals = [score.interval for score in matches]
    assert sum(low <= strength <= high for low, high in intervals) / 400 > 0.93


@pytest.mark.parametrize(
    ("share", "elo"), [(0.5, 0), (10 / 11, 400), (1 / 11, -400), (1, math.inf), (0, -math.inf)]
)
def test_elo_difference(share, elo):
    assert elo_difference(share) == pytest.approx(elo)
