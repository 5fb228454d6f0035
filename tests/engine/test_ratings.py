from benchmarks.strength import ratings
from games.engine.levels import LEVELS


def test_three_wins_in_four_are_worth_191_points_around_the_middle():
    steps = [[1, 1, 1, 0] * 1000, [0.5] * 10, [1, 0.5] * 2000]
    assert ratings.from_steps(steps) == [1009, 1200, 1200, 1391]


def test_clean_sweep_gives_a_finite_difference():
    assert ratings.from_steps([[1] * 40]) == [818, 1582]


def test_ratings_rise_with_the_level_and_a_new_bot_starts_in_the_middle():
    fixed = [level.rating for level in LEVELS.values()]
    assert fixed == sorted(set(fixed))
    assert LEVELS[4].rating < ratings.MIDDLE < LEVELS[5].rating
