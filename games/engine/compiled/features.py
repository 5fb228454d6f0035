"""The network's yes-or-no inputs: those that each view stands for, and two about the next move."""

import numpy as np
from numpy.typing import NDArray

from games.engine.compiled import views
from games.engine.compiled.board import (
    ANYWHERE,
    COMPLETIONS,
    COUNT,
    DECIDED,
    FULL,
    SHUT,
    TARGET,
    TURN,
    State,
    cells_of,
    empty_cells,
    held_by,
    lowest,
    open_boards,
)
from games.engine.compiled.branchless import choose
from games.engine.compiled.jit import compiled
from games.engine.compiled.views import field
from games.rules import LINES

Features = NDArray[np.int64]

# Where each group starts, among the features of one small board.
CELLS = 0  # each side's marks, then each side's winning cells
PROSPECTS = 36  # how near each side is to a line
HOLDERS = 72
PLAYABLE = 76  # in a decided board
TARGET_CELLS = 85  # the empty cells, then each side's winning cells
TARGET_THREATS = 112
DECIDED_TARGET_CELLS = 116
WORTH = 125  # what the board would do for each side's lines
BOARD_FEATURES = 141
# And after the nine boards.
BIG_PROSPECTS = 9 * BOARD_FEATURES
BIAS = BIG_PROSPECTS + 36  # one for each way to count drawn boards
LEAD = BIAS + 2  # in boards, by how many are undecided
SAFETY = LEAD + 90
TACTICS = SAFETY + 64
FEATURES = TACTICS + 60

# For each grid, a bit for each of the eight lines that it has a square of.
LINES_MET = np.array(
    [
        sum(any(grid >> square - 1 & 1 for square in line) << n for n, line in enumerate(LINES))
        for grid in range(FULL + 1)
    ],
    np.int16,
)
ALL_LINES = 0b1111_1111


@compiled
def list_features(view: int, features: Features, count: int) -> int:
    """Write a view's features, of which there is at least one, after the first `count`."""
    kind, start = field(view, views.KIND_FIELD), field(view, views.BOARD_FIELD) * BOARD_FEATURES
    if kind == views.BIG_BOARD:
        return _list_big_board(view, features, count)
    own, other = field(view, 0), field(view, 1)
    empty = FULL ^ (own | other)
    own_wins, other_wins = COMPLETIONS[own] & empty, COMPLETIONS[other] & empty
    if kind == views.UNDECIDED_BOARD:
        group = CELLS
        single, bits = board_features(own, other)
    elif kind == views.UNDECIDED_TARGET:
        single = TARGET_THREATS + 2 * (own_wins != 0) + (other_wins != 0)
        group, bits = TARGET_CELLS, empty | own_wins << 9 | other_wins << 18
    elif kind == views.DECIDED_BOARD:
        single, group, bits = HOLDERS + field(view, 0), PLAYABLE, field(view, 1)
    else:
        single, group, bits = TARGET_THREATS, DECIDED_TARGET_CELLS, field(view, 1)
    features[count] = start + single
    while bits:
        count += 1
        features[count] = start + group + lowest(bits)
        bits &= bits - 1
    return count + 1


@compiled
def board_features(own: int, other: int) -> tuple[int, int]:
    """Of an undecided board: its one feature of PROSPECTS, and a bit for each of CELLS."""
    empty = FULL ^ (own | other)
    wins = COMPLETIONS[own] & empty | (COMPLETIONS[other] & empty) << 9
    prospects = PROSPECTS + 6 * _prospect(own, other) + _prospect(other, own)
    return prospects, int(own | other << 9 | wins << 18)


@compiled
def _list_big_board(view: int, features: Features, count: int) -> int:
    own, other, own_lost, other_lost = (
        field(view, 0),
        field(view, 1),
        field(view, 2),
        field(view, 3),
    )
    undecided = FULL ^ field(view, 4)
    lead = max(-4, min(4, COUNT[own] - COUNT[other]))
    features[count] = BIG_PROSPECTS + 6 * _prospect(own, own_lost) + _prospect(other, other_lost)
    features[count + 1] = BIAS + field(view, 5)
    features[count + 2] = LEAD + 9 * COUNT[undecided] + 4 + lead
    count += 3
    while undecided:
        board = lowest(undecided)
        undecided &= undecided - 1
        worth = 4 * _worth(board, own, own_lost) + _worth(board, other, other_lost)
        features[count] = board * BOARD_FEATURES + WORTH + worth
        count += 1
    return count


@compiled
def _prospect(held: int, lost: int) -> int:
    """From 0, with no room for a line, to 5, with several squares that would complete one."""
    room = ALL_LINES ^ LINES_MET[lost]
    wins = COMPLETIONS[held] & ~lost
    begun = COUNT[room & LINES_MET[held] & ALL_LINES]
    nearness = (room != 0) + (begun > 0) + (begun > 2)
    return int(choose(wins != 0, 4 + (wins & wins - 1 != 0), nearness))


@compiled
def _worth(square: int, held: int, lost: int) -> int:
    """0 if no line can use the square. Else 1, and 1 more for each square held of its best line."""
    room = LINES_MET[1 << square] & ~LINES_MET[lost]
    completes = (COMPLETIONS[held] & ~lost) >> square & 1
    return int((room != 0) + (room & LINES_MET[held] != 0) + completes)


@compiled
def next_move_features(state: State, outlook: int) -> tuple[int, int]:
    """How many safe cells the side to move has, and what it costs to win or to save a board."""
    side, shut = state[TURN] & 1, state[SHUT]
    cells = wins = saves = 0
    boards = open_boards(state)
    while boards:
        board = lowest(boards)
        boards &= boards - 1
        empty = empty_cells(state, board)
        cells |= empty
        at_stake = 0 if state[DECIDED] >> board & 1 else empty
        wins |= COMPLETIONS[cells_of(state, side, board)] & at_stake
        saves |= COMPLETIONS[cells_of(state, 1 - side, board)] & at_stake

    # A cell is a gift if it sends the opponent where it can win a board, or anywhere.
    threats = field(outlook, views.OTHER_THREATS)
    gifts, deciders = threats | shut, threats & COMPLETIONS[held_by(state, 1 - side)]
    fatal = deciders | shut if deciders else 0
    is_free = state[TARGET] == ANYWHERE
    safety = 4 * min(COUNT[cells & ~gifts], 3) + min(COUNT[cells & ~fatal], 3)

    win = (wins != 0) + (wins & ~fatal != 0) + (wins & ~fatal & ~shut != 0) + (wins & ~gifts != 0)
    save = (saves != 0) + (saves & ~gifts != 0)
    has_decider = field(outlook, views.OWN_THREATS) & COMPLETIONS[held_by(state, side)] != 0
    return (
        int(SAFETY + 32 * is_free + 16 * (deciders != 0) + safety),
        int(TACTICS + 30 * is_free + 10 * save + 2 * win + has_decider),
    )


@compiled
def can_win_at_once(state: State) -> bool:
    side = state[TURN] & 1
    boards = open_boards(state) & COMPLETIONS[held_by(state, side)] & ~state[DECIDED]
    while boards:
        board = lowest(boards)
        if COMPLETIONS[cells_of(state, side, board)] & empty_cells(state, board):
            return True
        boards &= boards - 1
    return False
