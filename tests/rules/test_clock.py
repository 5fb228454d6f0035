import pytest

from games.rules.clock import DAY, BadTimeControl, Budget, TimeControl

BLITZ = TimeControl.parse("3+2")


@pytest.mark.parametrize("text", ["0.25+0", "0.333+1", "1+0", "10+5", "180+180", "1d", "7d"])
def test_time_control_reads_back_as_written(text):
    assert str(TimeControl.parse(text)) == text


@pytest.mark.parametrize("text", ["", "3", "0.2+0", "181+0", "3+181", "0d", "8d", "nan+0", "-1+0"])
def test_time_control_outside_the_limits_is_refused(text):
    with pytest.raises(BadTimeControl):
        TimeControl.parse(text)


def test_move_costs_its_time_and_earns_the_increment():
    assert BLITZ.after_move(Budget(60_000, 1000), elapsed=5000, lag=0) == (57_000, 1000)


def test_lag_is_given_back_from_a_quota_that_refills():
    assert BLITZ.after_move(Budget(60_000, 1000), elapsed=5000, lag=400) == (57_400, 700)
    assert BLITZ.after_move(Budget(60_000, 300), elapsed=5000, lag=900) == (57_300, 100)


def test_lag_never_gains_time():
    assert BLITZ.after_move(Budget(60_000, 1000), elapsed=50, lag=900).time == 62_000


def test_increment_does_not_save_a_late_move():
    assert BLITZ.after_move(Budget(1000, 1000), elapsed=1000, lag=0) is None
    assert BLITZ.after_move(Budget(1000, 1000), elapsed=1200, lag=300).time == 2100


def test_days_begin_anew_with_each_move():
    control = TimeControl.parse("3d")
    assert control.after_move(control.starting_budget(), elapsed=DAY, lag=500).time == 3 * DAY
