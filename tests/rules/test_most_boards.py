"""`closed-most`, on positions small enough to work out on paper."""

import pytest

from games.rules import Mark, Position

# Each grid has as many crosses as noughts, but for the drawn ones: `d` has one more, `D` one less.
GRIDS = {
    "x": "xxxoo.o..",
    "o": "oooxx.x..",
    "d": "xoxxoooxx",
    "D": "oxooxxxoo",
    ".": ".........",
    # Cell 9 is the last one empty. A cross there wins `+`, and draws `=`.
    "+": "xoooxxxo.",
    "=": "xoxxooox.",
    # Crosses block every line of noughts, and may still make one of their own.
    "b": "xo.oxx.xo",
    # Undecided, with a spare nought to even the count.
    "n": "o........",
}


def position(big_board, rules="closed-most"):
    return Position.arranged(
        rules, [GRIDS[key] for key in big_board.replace(" ", "")], Mark.X, None
    )


@pytest.mark.parametrize(
    ("big_board", "result", "count"),
    [
        ("xox xoo ox+", "x", (5, 4)),
        ("xox xoo ox=", "draw", (4, 4)),
        ("oxo oxx xo=", "draw", (4, 4)),
        ("oxo oxd Do=", "o", (4, 2)),
        ("dDd DdD dD+", "x", (1, 0)),
    ],
)
def test_boards_are_counted_once_all_nine_are_decided(big_board, result, count):
    before = position(big_board)
    assert (before.result, before.deciding_count()) == (None, None)
    after = before.play("9-9")
    assert (after.result, after.deciding_count(), after.final_lines()) == (result, count, ())
    plain = position(big_board, "closed").play("9-9")
    assert (plain.result, plain.deciding_count()) == ("draw", None)


def test_line_on_the_last_move_beats_more_boards():
    end = position("xoo oxo dD+").play("9-9")
    assert (end.outcomes.count("x"), end.outcomes.count("o")) == (3, 4)
    assert (end.result, end.deciding_count()) == ("x", None)


def test_five_boards_do_not_end_the_game_while_one_is_open():
    assert position("xxo oxx xo.").result is None


@pytest.mark.parametrize(
    ("big_board", "can_win"),
    [
        # O has no line left in any of these, and at best ends with 5 to 4, 4 to 4 and 5 to 3.
        ("oxo oxx xo.", True),
        ("oxo oxx xo=", False),
        ("oxo oxd xon", True),
        # The last board is closed to O, but drawing it keeps a lead of 4 to 3.
        ("oxo oxD xob", True),
    ],
)
def test_side_with_no_line_left_can_still_win_on_boards(big_board, can_win):
    assert position(big_board).can_still_win(Mark.O) is can_win
    assert not position(big_board, "closed").can_still_win(Mark.O)
