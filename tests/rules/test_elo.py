import pytest

from games.rules import elo


def test_two_newcomers_end_a_decisive_game_at_1220_and_1180():
    assert elo.rating_after(1200, 0, 1200, 1) == 1220
    assert elo.rating_after(1200, 0, 1200, 0) == 1180


@pytest.mark.parametrize(
    ("rating", "games", "k"), [(1200, 29, 40), (1200, 30, 20), (2399, 30, 20), (2400, 30, 10)]
)
def test_k_falls_with_experience_and_strength(rating, games, k):
    assert elo.k_factor(rating, games) == k


def test_draw_moves_the_ratings_towards_each_other():
    assert elo.rating_after(1400, 50, 1200, 0.5) == 1395
    assert elo.rating_after(1200, 3, 1400, 0.5) == 1210


def test_rating_stops_at_100():
    assert elo.rating_after(105, 0, 105, 0) == 100


@pytest.mark.parametrize(
    ("games", "opponents", "established"), [(10, 5, True), (9, 9, False), (50, 4, False)]
)
def test_established_takes_ten_games_against_five(games, opponents, established):
    assert elo.is_established(games, opponents) is established
