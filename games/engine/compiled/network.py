"""A network of 16-bit integers with one hidden layer, which judges positions for the search."""

import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.engine.compiled.board import TURN, State, lowest
from games.engine.compiled.features import (
    BIG_BOARD,
    FEATURES,
    GROUP_SIZE,
    NEXT_MOVE,
    big_board_facts,
    next_move_facts,
    small_board_facts,
)
from games.engine.compiled.jit import compiled

# A row for each feature, then one for the output.
Weights = NDArray[np.int16]
Layer = NDArray[np.int16]

HIDDEN = 128
OUTPUT = FEATURES
# The integer that stands for a weight of 1.
SCALE = 512

# Two networks, indexed by whether the rules close won boards.
WEIGHTS_FILE = Path(__file__).with_name("weights.npy")


@compiled
def prepare(weights: Weights, state: State, shared: Layer) -> None:
    """Sum into `shared` what the positions after each move from `state` have in common."""
    side = 1 - state[TURN]
    for unit in range(HIDDEN):
        shared[unit] = 0
    for board in range(9):
        _change(weights, shared, board, 0, small_board_facts(state, board, side))
    _change(weights, shared, BIG_BOARD, 0, big_board_facts(state, side))


@compiled
def judge_move(
    weights: Weights, before: State, after: State, board: int, shared: Layer, hidden: Layer
) -> float:
    """How good a move in `board` is for the mover, between -1 and 1."""
    side = after[TURN]
    for unit in range(HIDDEN):
        hidden[unit] = shared[unit]
    old, new = small_board_facts(before, board, side), small_board_facts(after, board, side)
    _change(weights, hidden, board, old, new)
    _change(weights, hidden, BIG_BOARD, big_board_facts(before, side), big_board_facts(after, side))
    _change(weights, hidden, NEXT_MOVE, 0, next_move_facts(after))
    total = np.int32(0)
    for unit in range(HIDDEN):
        # numba widens every sum to 64 bits unless told, and that halves the speed of the loop.
        total = np.int32(total + max(hidden[unit], np.int16(0)) * weights[OUTPUT, unit])
    return -squash(float(total) * (1 / SCALE**2))


@compiled
def squash(output: float) -> float:
    """Like tanh, but quicker, and the same to the last bit on every machine."""
    return output / math.sqrt(1 + output * output)


@compiled
def _change(weights: Weights, layer: Layer, group: int, old: int, new: int) -> None:
    gained, lost = new & ~old, old & ~new
    while gained:
        row = np.uint64(group * GROUP_SIZE + lowest(gained))
        gained &= gained - 1
        for unit in range(HIDDEN):
            layer[unit] += weights[row, unit]
    while lost:
        row = np.uint64(group * GROUP_SIZE + lowest(lost))
        lost &= lost - 1
        for unit in range(HIDDEN):
            layer[unit] -= weights[row, unit]
