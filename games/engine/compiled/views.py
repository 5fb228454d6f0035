"""A position as the network takes it in: a few views, each packed into one integer.

There is a view of each small board, one of the big board, and one of the board to play in. All are
from one side. A move changes few of them, and the same ones come up again and again in a search.
"""

from games.engine.compiled.board import (
    COMPLETIONS,
    DECIDED,
    DRAWS_COUNT,
    FULL,
    HAS_LINE,
    SHUT,
    TARGET,
    TURN,
    State,
    cells_of,
    empty_cells,
    held_by,
)
from games.engine.compiled.jit import compiled

# A view is nine-bit fields. The last is its kind, and for a small board the one before says which.
BOARD_FIELD, KIND_FIELD = 5, 6
UNDECIDED_BOARD, DECIDED_BOARD, UNDECIDED_TARGET, DECIDED_TARGET, BIG_BOARD = 1, 2, 3, 4, 5

# An outlook has four such fields, with a bit for each undecided board.
OWN_THREATS, OTHER_THREATS, OWN_SPOILT, OTHER_SPOILT = 0, 1, 2, 3
EVERY_FIELD = 1 | 1 << 9 | 1 << 18 | 1 << 27


@compiled
def field(packed: int, number: int) -> int:
    return packed >> 9 * number & FULL


@compiled
def board_view(state: State, board: int, side: int) -> int:
    """Both sides' cells. Once it is decided: who holds it, and the cells left to play in."""
    if state[DECIDED] >> board & 1:
        holders = (held_by(state, side) >> board & 1) + 2 * (held_by(state, 1 - side) >> board & 1)
        playable = 0 if state[SHUT] >> board & 1 else empty_cells(state, board)
        content = holders | playable << 9 | DECIDED_BOARD << 9 * KIND_FIELD
    else:
        own, other = cells_of(state, side, board), cells_of(state, 1 - side, board)
        content = own | other << 9 | UNDECIDED_BOARD << 9 * KIND_FIELD
    return int(content | board << 9 * BOARD_FIELD)


@compiled
def target_view(state: State) -> int:
    """The board that the side to move is sent to, which must not be ANYWHERE."""
    view = board_view(state, state[TARGET] & 15, state[TURN] & 1)
    return view + (UNDECIDED_TARGET - UNDECIDED_BOARD << 9 * KIND_FIELD)


@compiled
def big_view(state: State, side: int, outlook: int) -> int:
    """The boards that each side holds, those it never will, and the decided ones."""
    own, other, decided = held_by(state, side), held_by(state, 1 - side), state[DECIDED]
    # A board with no room for a line can still be drawn, which under "both" is as good.
    spoilt = 0 if state[DRAWS_COUNT] else outlook >> 9 * OWN_SPOILT
    lost = decided & ~own | (decided & ~other) << 9 | spoilt
    content = own | other << 9 | lost << 18 | decided << 36 | state[DRAWS_COUNT] << 45
    return int(content | BIG_BOARD << 9 * KIND_FIELD)


@compiled
def board_outlook(state: State, board: int, side: int) -> int:
    """One board's bits of the outlook: who can win it in one move, and who never can."""
    own, other = cells_of(state, side, board), cells_of(state, 1 - side, board)
    empty = FULL ^ (own | other)
    bits = (
        (COMPLETIONS[own] & empty != 0) << 9 * OWN_THREATS
        | (COMPLETIONS[other] & empty != 0) << 9 * OTHER_THREATS
        | (not HAS_LINE[own | empty]) << 9 * OWN_SPOILT
        | (not HAS_LINE[other | empty]) << 9 * OTHER_SPOILT
    )
    return 0 if state[DECIDED] >> board & 1 else int(bits << board)


@compiled
def whole_outlook(state: State, side: int) -> int:
    outlook = 0
    for board in range(9):
        outlook |= board_outlook(state, board, side)
    return outlook
