from random import Random

import pytest

from games.engine import notebook, search
from games.rules import Position, Result, replay
from games.rules.symmetry import canonical
from tests.engine.support import play_game

NOTEBOOK_RULES = ["ultimate", "ultimate-both"]
CENTRE_IS_FULL = 16


@pytest.mark.parametrize("rules", NOTEBOOK_RULES)
def test_strategy_beats_every_defence_by_move_43(rules):
    positions, endings = {Position.start(rules)}, set()
    while positions:
        answered = {each.play(notebook.next_move(each)) for each in positions}
        endings |= {(each.result, each.ply) for each in answered if each.result}
        positions = {each.play(move) for each in answered for move in each.legal_moves()}
        assert not any(each.result for each in positions)
        positions = {canonical(p)[0] if p.ply <= CENTRE_IS_FULL else p for p in positions}
    assert {result for result, _ in endings} == {Result.X}
    assert max(ply for _, ply in endings) == 43


@pytest.mark.parametrize("rules", NOTEBOOK_RULES)
def test_search_keeps_to_the_strategy_and_knows_it_has_won(rules):
    dice = Random(1)

    def x(position):
        found = search(position, 0)
        assert (found.move, found.proved) == (notebook.next_move(position), Result.X)
        return found.move

    def o(position):
        assert search(position, 0).proved is Result.X
        return dice.choice(position.legal_moves())

    for _ in range(8):
        end = play_game(rules, x, o)
        assert end.result is Result.X
        assert end.ply <= 43


def test_strategy_can_be_left_out():
    found = search(Position.start("ultimate"), 0, winning_strategy=False)
    assert (found.proved, len(found.candidates)) == (None, 81)


@pytest.mark.parametrize(
    ("rules", "moves"),
    [("closed", ""), ("ultimate", "1-5 5-1"), ("ultimate", "5-5 5-1 1-1 1-5")],
)
def test_no_win_is_claimed_off_the_strategy(rules, moves):
    assert search(replay(rules, moves.split()), 0).proved is None


def test_same_marks_with_another_board_to_play_in_are_off_the_strategy():
    position = replay("ultimate", ["5-5", "5-1", "1-5", "5-2"])
    assert notebook.follows_strategy(position)
    assert not notebook.follows_strategy(position._replace(target=3))


@pytest.mark.parametrize("rules", ["ultimate", "ultimate-both"])
def test_search_that_keeps_the_secret_neither_plays_nor_shows_the_strategy(rules):
    position = Position.start(rules)
    while position.ply < 12:
        found = search(position, 600, iterations=500, winning_strategy=False)
        assert sorted(each.move for each in found.candidates) == position.legal_moves()
        assert (found.line, found.chances) == ((found.move,), found.candidates[0].chances)
        if position.turn == "x":
            assert found.move != notebook.next_move(position)
            position = position.play(notebook.next_move(position))
        else:
            position = position.play(found.move)
