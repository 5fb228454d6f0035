"""Judges a position by playing it out at random: the yardstick for the network."""

import numpy as np
from numpy.typing import NDArray

from games.engine.compiled.board import (
    ANYWHERE,
    COUNT,
    FULL,
    OPEN,
    TARGET,
    State,
    empty_cells,
    list_moves,
    play,
)
from games.engine.compiled.jit import compiled

Dice = NDArray[np.int64]

_CELLS = [[cell for cell in range(9) if grid >> cell & 1] for grid in range(FULL + 1)]
NTH_CELL = np.array([cells + [0] * (9 - len(cells)) for cells in _CELLS], np.uint8)


@compiled
def roll(dice: Dice, sides: int) -> int:
    """A number below `sides`, from the high bits of a linear congruential generator."""
    dice[0] = dice[0] * 6364136223846793005 + 1442695040888963407
    return int((dice[0] >> 33 & 0x7FFF_FFFF) * sides >> 31)


@compiled
def random_move(state: State, moves: NDArray[np.uint8], dice: Dice) -> int:
    board = state[TARGET]
    if board == ANYWHERE:
        return int(moves[roll(dice, list_moves(state, moves))])
    cells = empty_cells(state, board)
    return int(board << 4 | NTH_CELL[cells, roll(dice, COUNT[cells])])


@compiled
def play_out(state: State, moves: NDArray[np.uint8], dice: Dice) -> int:
    """Finish the game in place. The result is for the side that had just moved."""
    sign, standing = 1, OPEN
    while standing == OPEN:
        sign, standing = -sign, play(state, random_move(state, moves, dice))
    return sign * standing
