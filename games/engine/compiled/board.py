"""The five ultimate rule sets on bitboards.

A grid is nine bits. Boards and cells count from 0, and a move is `board << 4 | cell`.
A state is one row of integers, with the fields below. Side 0 is X and side 1 is O.
"""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from games.engine.compiled.jit import compiled
from games.rules import LINES, Mark, Move, Position, Result

State = NDArray[np.int16]

MARKS = 0  # MARKS + 9 * side + board: that side's cells
HELD = 18  # HELD + side: the boards that count for that side
DECIDED = 20  # the boards that are won or drawn
SHUT = 21  # the boards that take no more marks
TARGET = 22  # the board to play in, or ANYWHERE
TURN = 23
CLOSES_WON = 24
DRAWS_COUNT = 25
MOST_WINS = 26
STATE_SIZE = 32

ANYWHERE = 9
FULL = 0b111_111_111

# How a game stands for the side that has just moved.
LOSS, DRAW, WIN, OPEN = -1, 0, 1, 2

_LINES = [sum(1 << square - 1 for square in line) for line in LINES]
HAS_LINE = np.array([any(grid & line == line for line in _LINES) for grid in range(FULL + 1)])
COUNT = np.array([grid.bit_count() for grid in range(FULL + 1)], np.int8)
# The squares that would give a grid a line.
COMPLETIONS = np.array(
    [sum(1 << n for n in range(9) if HAS_LINE[grid | 1 << n]) for grid in range(FULL + 1)],
    np.int16,
)


def encode(position: Position) -> State:
    state = np.zeros(STATE_SIZE, np.int16)
    rules = position.rules
    for board, (grid, outcome) in enumerate(zip(position.boards, position.outcomes, strict=True)):
        counts_for_both = outcome is Result.DRAW and rules.drawn_boards_count_for_both
        for side, mark in enumerate(Mark):
            cells = sum(1 << cell for cell in range(9) if grid[cell] == mark)
            state[MARKS + 9 * side + board] = cells
            if counts_for_both or outcome is Result(mark):
                state[HELD + side] |= 1 << board
        if outcome:
            state[DECIDED] |= 1 << board
        if "." not in grid or (outcome and rules.closes_won_boards):
            state[SHUT] |= 1 << board
    state[TARGET] = position.target - 1 if position.target else ANYWHERE
    state[TURN] = position.turn is Mark.O
    state[CLOSES_WON] = rules.closes_won_boards
    state[DRAWS_COUNT] = rules.drawn_boards_count_for_both
    state[MOST_WINS] = rules.most_boards_win
    return state


def decode_move(move: int) -> Move:
    return Move((move >> 4) + 1, (move & 15) + 1)


@intrinsic
def _trailing_zeros(typing_context: Any, bits: Any) -> Any:
    """The processor's own instruction, for which numba has no public function."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return bits(bits), generate


@compiled
def lowest(bits: int) -> int:
    """The index of the lowest bit that is set."""
    index: int = _trailing_zeros(np.int64(bits))  # type: ignore[call-arg]
    return index


@compiled
def copy_state(source: State, destination: State) -> None:
    for field in range(STATE_SIZE):
        destination[field] = source[field]


# These masks and unsigned indices change no value. They spare numba's test for a negative index.
@compiled
def cells_of(state: State, side: int, board: int) -> int:
    return int(state[np.uint64(MARKS + 9 * side + board)] & FULL)


@compiled
def held_by(state: State, side: int) -> int:
    return int(state[np.uint64(HELD + side)] & FULL)


@compiled
def empty_cells(state: State, board: int) -> int:
    return int(FULL & ~(state[np.uint64(MARKS + board)] | state[np.uint64(MARKS + 9 + board)]))


@compiled
def open_boards(state: State) -> int:
    return FULL ^ int(state[SHUT]) if state[TARGET] == ANYWHERE else 1 << int(state[TARGET])


@compiled
def list_moves(state: State, moves: NDArray[np.uint8]) -> int:
    """Write the legal moves of an unfinished game into `moves`, and count them."""
    count = 0
    boards = open_boards(state)
    while boards:
        board = lowest(boards)
        boards &= boards - 1
        cells = empty_cells(state, board)
        while cells:
            moves[count] = board << 4 | lowest(cells)
            cells &= cells - 1
            count += 1
    return count


@compiled
def play(state: State, move: int) -> int:
    """Make a legal move in place, and say how the game stands for the mover."""
    board, cell, side = move >> 4, move & 15, state[TURN] & 1
    state[MARKS + 9 * side + board] |= 1 << cell
    has_line = HAS_LINE[cells_of(state, side, board)]
    is_full = empty_cells(state, board) == 0
    if is_full or (has_line and state[CLOSES_WON]):
        state[SHUT] |= 1 << board
    standing = OPEN
    if (has_line or is_full) and not state[DECIDED] >> board & 1:
        standing = _decide(state, board, has_line)
    state[TARGET] = ANYWHERE if state[SHUT] >> cell & 1 else cell
    state[TURN] = 1 - side
    return standing


@compiled
def _decide(state: State, board: int, is_won: bool) -> int:
    own, other = HELD + state[TURN], HELD + 1 - state[TURN]
    state[DECIDED] |= 1 << board
    if is_won or state[DRAWS_COUNT]:
        state[own] |= 1 << board
    if not is_won and state[DRAWS_COUNT]:
        state[other] |= 1 << board
    if HAS_LINE[state[own]]:
        return DRAW if HAS_LINE[state[other]] else WIN
    if HAS_LINE[state[other]]:
        return LOSS
    if state[DECIDED] != FULL:
        return OPEN
    return int(np.sign(lead(state, state[TURN]))) if state[MOST_WINS] else DRAW


@compiled
def lead(state: State, side: int) -> int:
    """How many more boards `side` holds than its opponent."""
    return int(COUNT[state[HELD + side]] - COUNT[state[HELD + 1 - side]])


@compiled
def has_hope(state: State, side: int) -> bool:
    """Whether the undecided boards could still give `side` a line."""
    return bool(HAS_LINE[held_by(state, side) | FULL & ~state[DECIDED]])


@compiled
def is_dead_draw(state: State) -> bool:
    """Whether an unfinished game can only be drawn. Where boards are counted, it never is."""
    return not (state[MOST_WINS] or has_hope(state, 0) or has_hope(state, 1))
