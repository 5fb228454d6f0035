"""What a board shows of its small boards. The picture and the playable board agree."""

import re

import pytest

from games.board.grid import render_board, strike
from games.board.picture import render_picture
from games.rules import replay
from tests.support.players import MEGA_WIN_FOR_X

# X wins board 5 by its bottom row, and later also fills its top row.
BOTTOM_ROW = ["5-7", "7-5", "5-8", "8-5", "5-9"]
BOTH_ROWS = [*BOTTOM_ROW, *["9-5", "5-1", "1-5", "5-2", "2-5", "5-3"]]


def drawings(rules, moves):
    position = replay(rules, moves)
    return [render(position, moves=moves) for render in (render_board, render_picture)]


def boards_with(name, html):
    found = re.findall(r'class="small([^"]*)" data-board="(\d)"', html)
    return [int(number) for classes, number in found if name in classes.split()]


@pytest.mark.parametrize("moves", [BOTTOM_ROW, BOTH_ROWS])
def test_only_the_line_that_won_a_board_is_struck_through(moves):
    for html in drawings("ultimate", moves):
        assert re.findall(r'class="won-line"[^>]* d="([^"]*)"', html) == [strike((7, 8, 9))]


@pytest.mark.parametrize(("rules", "takes_marks"), [("ultimate", True), ("closed", False)])
def test_won_board_stays_clear_while_it_takes_marks(rules, takes_marks):
    board, picture = drawings(rules, BOTTOM_ROW)
    assert (5 in boards_with("takes-marks", board)) == takes_marks
    assert ('class="decided x takes-marks"' in picture) == takes_marks


def test_no_board_takes_marks_once_a_game_is_resigned():
    position = replay("ultimate", BOTTOM_ROW)
    picture = render_picture(position, moves=BOTTOM_ROW, is_over=True)
    assert "takes-marks" not in render_board(position, show_open=False) + picture


def test_board_has_its_moment_only_on_the_move_that_wins_it():
    assert boards_with("just-decided", drawings("ultimate", BOTTOM_ROW)[0]) == [5]
    assert boards_with("just-decided", drawings("ultimate", BOTH_ROWS)[0]) == []


def test_mega_win_singles_out_its_three_boards():
    moves = MEGA_WIN_FOR_X.split()
    (line,) = replay("ultimate", moves).winning_lines()
    assert boards_with("struck", drawings("ultimate", moves)[0]) == list(line)
    assert boards_with("struck", drawings("ultimate", moves[:-1])[0]) == []
