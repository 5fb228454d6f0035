"""What the network sees: eleven groups of up to 64 yes-or-no facts, as `side` sees them.

Groups 0 to 8 are the small boards. A move changes few facts, which makes it cheap to judge.
"""

from games.engine.compiled.board import (
    ANYWHERE,
    COMPLETIONS,
    DECIDED,
    DRAWS_COUNT,
    FULL,
    HAS_LINE,
    HELD,
    MARKS,
    SHUT,
    TARGET,
    TURN,
    State,
    empty_cells,
    has_hope,
    lowest,
    open_boards,
)
from games.engine.compiled.jit import compiled

BIG_BOARD, NEXT_MOVE = 9, 10
GROUPS, GROUP_SIZE = 11, 64
FEATURES = GROUPS * GROUP_SIZE


@compiled
def small_board_facts(state: State, board: int, side: int) -> int:
    empty = empty_cells(state, board)
    if state[DECIDED] >> board & 1:
        # Whose marks it holds no longer matters, only where one may still be sent from it.
        holders = (state[HELD + side] >> board & 1) + 2 * (state[HELD + 1 - side] >> board & 1)
        is_shut = state[SHUT] >> board & 1
        return int(1 << 40 + holders | (1 << 44 if is_shut else empty << 45))
    own, other = state[MARKS + 9 * side + board], state[MARKS + 9 * (1 - side) + board]
    own_wins, other_wins = COMPLETIONS[own] & empty, COMPLETIONS[other] & empty
    return int(
        own
        | other << 9
        | own_wins << 18
        | other_wins << 27
        | (own_wins != 0) << 36
        | (other_wins != 0) << 37
        | (not HAS_LINE[own | empty]) << 38
        | (not HAS_LINE[other | empty]) << 39
    )


@compiled
def big_board_facts(state: State, side: int) -> int:
    undecided = FULL ^ state[DECIDED]
    return int(
        COMPLETIONS[state[HELD + side]] & undecided
        | (COMPLETIONS[state[HELD + 1 - side]] & undecided) << 9
        | (not has_hope(state, side)) << 18
        | (not has_hope(state, 1 - side)) << 19
        # One of these two always holds, so they serve as the hidden layer's bias.
        | 1 << 20 + state[DRAWS_COUNT]
    )


@compiled
def next_move_facts(state: State) -> int:
    """Where the side to move must play, and what it can win there."""
    side, target = state[TURN], state[TARGET]
    if target == ANYWHERE:
        return 1 << 45
    if state[DECIDED] >> target & 1:
        return int(1 << 36 + target)
    own_wins = _winning_cells(state, target, side)
    threats = (own_wins != 0) + 2 * (_winning_cells(state, target, 1 - side) != 0)
    return int(1 << 9 * threats + target | own_wins << 46)


@compiled
def can_win_at_once(state: State) -> bool:
    side = state[TURN]
    boards = open_boards(state) & COMPLETIONS[state[HELD + side]] & ~state[DECIDED]
    while boards:
        if _winning_cells(state, lowest(boards), side):
            return True
        boards &= boards - 1
    return False


@compiled
def _winning_cells(state: State, board: int, side: int) -> int:
    return int(COMPLETIONS[state[MARKS + 9 * side + board]] & empty_cells(state, board))
