import numpy as np
import pytest

from games.engine.compiled import board
from games.engine.compiled.features import can_win_at_once
from games.rules import Mark, Position, Result
from tests.engine.support import ULTIMATE_RULES, random_game


def standing_of(mover, result):
    if result in (None, Result.DRAW):
        return board.DRAW if result else board.OPEN
    return board.WIN if result == mover else board.LOSS


@pytest.mark.parametrize("rules", ULTIMATE_RULES)
def test_bitboards_agree_with_the_rules_on_random_games(rules):
    codes = np.zeros(81, np.uint8)
    results = set()
    for seed in range(100):
        moves, positions = random_game(rules, seed)
        state = board.encode(positions[0])
        for move, before, after in zip(moves, positions, positions[1:], strict=False):
            listed = codes[: board.list_moves(state, codes)].tolist()
            legal = {board.decode_move(code): code for code in listed}
            assert list(legal) == before.legal_moves()
            assert board.play(state, legal[move]) == standing_of(before.turn, after.result)
            assert after.result or state.tolist() == board.encode(after).tolist()
        results.add(positions[-1].result)
    assert results >= {Result.X, Result.O}


@pytest.mark.parametrize("rules", ULTIMATE_RULES)
def test_win_in_one_is_seen_exactly_where_there_is_one(rules):
    for seed in range(40):
        for position in random_game(rules, seed)[1][-8:-1]:
            wins = [m for m in position.legal_moves() if position.play(m).result == position.turn]
            # A win by a drawn board, or by the count of boards, is left for the search to find.
            ends = [(m, position.play(m)) for m in wins]
            by_a_line = [
                e for m, e in ends if e.final_lines() and e.outcomes[m.board - 1] != "draw"
            ]
            assert can_win_at_once(board.encode(position)) == bool(by_a_line)


X_WON, O_WON, DRAWN_BY_X = "xxxoo....", "oooxx....", "xoxxooox."


@pytest.mark.parametrize(
    ("top_row", "left_column", "standing"),
    [(X_WON, O_WON, board.DRAW), (O_WON, "xxx.o.o..", board.DRAW), (O_WON, O_WON, board.LOSS)],
)
def test_drawn_board_can_complete_a_line_for_either_side(top_row, left_column, standing):
    boards = [DRAWN_BY_X, top_row, top_row, left_column, "", "", left_column, "", ""]
    if top_row == left_column:
        boards[4:6] = ["xx.......", "xx......."]
    position = Position.arranged("closed-both", [b or "." * 9 for b in boards], Mark.X, 1)
    assert board.play(board.encode(position), 8) == standing
    assert standing_of(Mark.X, position.play("1-9").result) == standing
