import numpy as np
import pytest

from games.engine.compiled import board, network
from games.engine.compiled.tree import new_scratch
from games.rules.symmetry import SYMMETRIES
from scripts import train_network
from tests.engine.support import ULTIMATE_RULES, random_game


@pytest.mark.parametrize("rules", ULTIMATE_RULES)
def test_search_and_training_see_the_same_network(rules):
    """The search updates 16-bit sums move by move; this adds up every feature in 64 bits."""
    moves, positions = random_game(rules, 1)
    weights = np.load(network.WEIGHTS_FILE)[int(positions[0].rules.closes_won_boards)]
    work, rows = new_scratch(), np.zeros(len(weights), np.uint64)
    states = [board.encode(position) for position in positions[:-1]]
    for move, before, after in zip(moves, states, states[1:], strict=False):
        active = rows[: train_network.list_features(after, rows)]
        hidden = weights[active].sum(axis=0, dtype=np.int64).clip(min=0)
        expected = -network.squash(hidden @ weights[network.OUTPUT] / network.SCALE**2)
        network.prepare(weights, before, work.shared)
        value = network.judge_move(weights, before, after, move.board - 1, work.shared, work.hidden)
        assert value == pytest.approx(expected)


def test_training_turns_the_board_as_the_rules_do():
    position = random_game("closed-both", 1)[1][-6]
    image = board.encode(position).copy()
    for number, symmetry in enumerate(SYMMETRIES):
        train_network.reflect(board.encode(position), number, image)
        assert image.tolist() == board.encode(symmetry.position(position)).tolist()


def test_weights_stay_under_a_megabyte():
    assert network.WEIGHTS_FILE.stat().st_size < 1_000_000
