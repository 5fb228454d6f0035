from random import Random

from games.rules import Mark
from games.rules.pairing import Seeker, pair_up, side_by_balance, side_by_turns


def anyone(one, other):
    return True


def test_closest_ratings_meet():
    seekers = [Seeker(1, 1200, 0), Seeker(2, 1290, 0), Seeker(3, 1280, 0)]
    assert pair_up(seekers, anyone) == [(2, 3)]


def test_reach_starts_at_100_and_widens_until_anyone_will_do():
    def meets(rating, waited):
        return bool(pair_up([Seeker(1, 1200, waited), Seeker(2, rating, 0)], anyone))

    assert meets(1300, 0)
    assert not meets(1301, 0.5)
    assert meets(1500, 10)
    assert not meets(2900, 29)
    assert meets(2900, 30)


def test_nobody_meets_themselves_or_two_others():
    seekers = [Seeker(1, 1200, 0), Seeker(1, 1200, 0), Seeker(2, 1210, 0), Seeker(3, 1190, 0)]
    assert pair_up(seekers, anyone) == [(1, 2)]


def test_barred_pair_is_passed_over_for_the_next_best():
    seekers = [Seeker(1, 1200, 0), Seeker(2, 1200, 0), Seeker(3, 1250, 5)]
    assert pair_up(seekers, lambda *pair: set(pair) != {1, 2}) == [(1, 3)]


def test_x_goes_to_the_lower_balance_and_ties_go_by_lot():
    dice = Random(1)
    assert side_by_balance(-1, 0, dice) is Mark.X
    assert side_by_balance(2, 1, dice) is Mark.O
    assert {side_by_balance(0, 0, dice) for _ in range(20)} == set(Mark)


def test_friends_take_x_in_turns_after_a_first_lot():
    dice = Random(1)
    assert side_by_turns(Mark.X, dice) is Mark.O
    assert {side_by_turns(None, dice) for _ in range(20)} == set(Mark)
