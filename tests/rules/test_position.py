import json
from pathlib import Path

import pytest

from games.rules import (
    IllegalMove,
    ImpossiblePosition,
    Mark,
    Move,
    Position,
    Reason,
    UnreadableMove,
    replay,
)

REFEREE = json.loads((Path(__file__).parent / "cases.json").read_text())


def case(name):
    return next(found for found in REFEREE["cases"] if found["name"].startswith(name))


@pytest.mark.parametrize("case", REFEREE["cases"], ids=lambda c: f"{c['rules']}: {c['name']}")
def test_position_agrees_with_the_referee(case):
    position = replay(case["rules"], case["moves"].split())
    assert position.result == case["result"]
    assert [str(move) for move in position.legal_moves()] == case["legal"].split()


@pytest.mark.slow
@pytest.mark.parametrize("tree", REFEREE["trees"], ids=lambda t: f"{t['rules']}-{len(t['moves'])}")
def test_move_tree_has_the_known_size(tree):
    counts = [0] * len(tree["perft"])

    def walk(position, depth):
        moves = position.legal_moves()
        counts[depth] += len(moves)
        if depth + 1 < len(counts):
            for move in moves:
                walk(position.play(move), depth + 1)

    walk(replay(tree["rules"], tree["moves"].split()), 0)
    assert counts == tree["perft"]


@pytest.mark.parametrize(
    ("rules", "moves", "reason"),
    [
        ("ultimate", "5-5 4-1", Reason.WRONG_BOARD),
        ("ultimate", "5-5 5-5", Reason.CELL_TAKEN),
        ("ultimate", "5", Reason.OTHER_GAME),
        ("classic", "5-5", Reason.OTHER_GAME),
        ("classic", "1 4 2 5 3 6", Reason.GAME_OVER),
        ("closed", case("a move that wins the board")["moves"] + " 9-1", Reason.BOARD_CLOSED),
    ],
)
def test_illegal_move_names_its_reason(rules, moves, reason):
    with pytest.raises(IllegalMove) as refusal:
        replay(rules, moves.split())
    assert refusal.value.reason is reason


@pytest.mark.parametrize("text", ["", "0-1", "5-10", "5 5", "٥-٥", "5-5\n"])
def test_text_that_names_no_cell_is_unreadable(text):
    with pytest.raises(UnreadableMove):
        replay("ultimate", [text])


@pytest.mark.parametrize("move", [Move(0, 1), Move(1, 0), Move(-1, 5), Move(10, 1)])
def test_move_off_the_board_is_illegal(move):
    with pytest.raises(IllegalMove):
        Position.start("ultimate").play(move)


def test_unknown_rule_set_is_named():
    with pytest.raises(ValueError, match="'gomoku'"):
        replay("gomoku", [])


def test_winning_line_is_of_cells_in_classic():
    assert replay("classic", list("14253")).winning_lines() == ((1, 2, 3),)


def test_side_with_every_line_blocked_cannot_win():
    position = Position.arranged("classic", ["xo.oxx.xo"], Mark.O, None)
    assert position.can_still_win(Mark.X)
    assert not position.can_still_win(Mark.O)


@pytest.mark.parametrize(("rules", "can_win"), [("closed", False), ("closed-both", True)])
def test_board_that_can_only_be_drawn_helps_only_under_both(rules, can_win):
    blocked_for_o = "xo.oxx.xo"
    boards = [blocked_for_o, "o........", "o........"] + ["........."] * 6
    boards[4] = boards[8] = blocked_for_o
    assert Position.arranged(rules, boards, Mark.O, None).can_still_win(Mark.O) is can_win


@pytest.mark.parametrize(
    ("boards", "turn", "cause"),
    [
        (["x........"], Mark.X, "side to move"),
        (["xxxooo..."], Mark.X, "both sides"),
        (["x...?...."], Mark.O, "cells"),
        (["x"], Mark.O, "cells"),
    ],
)
def test_impossible_arrangement_names_its_cause(boards, turn, cause):
    with pytest.raises(ImpossiblePosition, match=cause):
        Position.arranged("classic", boards, turn, None)
