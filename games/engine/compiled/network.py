"""A network of 16-bit integers with one hidden layer, which judges positions for the search."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.compiled import views
from games.engine.compiled.board import ANYWHERE, DECIDED, TARGET, TURN, State, cells_of, lowest
from games.engine.compiled.branchless import larger
from games.engine.compiled.features import (
    BOARD_FEATURES,
    CELLS,
    FEATURES,
    Features,
    board_features,
    list_features,
    next_move_features,
)
from games.engine.compiled.jit import compiled, compiled_apart
from games.engine.compiled.vectors import Vector, aligned_rows, dot, load, store, where_positive
from games.rules import RuleSet

# A row for each feature, then an output row for each board to play in, and one for ANYWHERE.
Weights = NDArray[np.int16]
OUTPUTS = FEATURES
# The last row gives the spread: how far off the value may be, where 1 is usual.
SPREAD = OUTPUTS + ANYWHERE + 1
ROWS = SPREAD + 1
LEAST_SPREAD = 0.15
# The integer that stands for a weight of 1.
SCALE = 512
MEMO_BITS = 12

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")
# The networks in that file. The first two also play their "both" variants.
FAMILIES = ("ultimate", "closed", "closed-most")


class Network(NamedTuple):
    weights: Weights
    # A hash table of the views met lately, and the sum of each one's rows.
    known_views: NDArray[np.int64]
    sums: Weights
    features: Features


def new_network(weights: Weights) -> Network:
    rows, slots = aligned_rows(ROWS, np.int16), 2**MEMO_BITS
    rows[:] = weights
    return Network(
        rows, np.zeros(slots, np.int64), aligned_rows(slots, np.int16), np.zeros(FEATURES, np.int64)
    )


def load_networks() -> dict[str, Network]:
    return dict(zip(FAMILIES, map(new_network, np.load(WEIGHTS_FILE)), strict=True))


def family_of(rules: RuleSet) -> str:
    if rules.most_boards_win:
        return "closed-most"
    return "closed" if rules.closes_won_boards else "ultimate"


@compiled
def prepare(network: Network, state: State) -> tuple[Vector, int]:
    """What the positions after each move from `state` start from: the boards, and the outlook."""
    side = ~state[TURN] & 1
    boards = _sum_of(network, views.board_view(state, 0, side))
    for board in range(1, 9):
        boards = boards + _sum_of(network, views.board_view(state, board, side))
    return boards, views.whole_outlook(state, side)


@compiled
def judge_move(
    network: Network, before: State, after: State, board: int, boards: Vector, outlook: int
) -> tuple[float, float]:
    """How good a move in `board` is for the mover, between -1 and 1, and the spread of that."""
    side, weights = after[TURN] & 1, network.weights
    outlook = outlook & ~(views.EVERY_FIELD << board) | views.board_outlook(after, board, side)
    if after[DECIDED] >> board & 1:
        hidden = boards - _sum_of(network, views.board_view(before, board, side))
        hidden = hidden + _sum_of(network, views.board_view(after, board, side))
    else:
        hidden = _with_mark(weights, boards, before, after, board)
    hidden = hidden + _sum_of(network, views.big_view(after, side, outlook))
    if after[TARGET] != ANYWHERE:
        hidden = hidden + _sum_of(network, views.target_view(after))
    safety, tactics = next_move_features(after, outlook)
    hidden = hidden + load(weights, safety) + load(weights, tactics)
    active = where_positive(hidden, hidden)
    value = -squash(float(dot(active, load(weights, OUTPUTS + after[TARGET]))) * (1 / SCALE**2))
    spread = float(dot(active, load(weights, SPREAD))) * (1 / SCALE**2)
    return value, larger(spread * (1 - value * value), LEAST_SPREAD)


@compiled
def _with_mark(weights: Weights, hidden: Vector, before: State, after: State, board: int) -> Vector:
    """Add a mark that decides nothing. Most such boards are met once, so no sum of them is kept."""
    side, start = after[TURN] & 1, board * BOARD_FEATURES
    old, had = board_features(cells_of(before, side, board), cells_of(before, 1 - side, board))
    new, has = board_features(cells_of(after, side, board), cells_of(after, 1 - side, board))
    hidden = hidden - load(weights, start + old) + load(weights, start + new)
    # A mark takes away one feature at most: that its cell would win for the other side.
    lost, gained = had & ~has, has & ~had
    if lost:
        hidden = hidden - load(weights, start + CELLS + lowest(lost))
    while gained:
        hidden = hidden + load(weights, start + CELLS + lowest(gained))
        gained &= gained - 1
    return hidden


@compiled
def squash(output: float) -> float:
    """Like tanh, but quicker, and the same to the last bit on every machine."""
    return output / math.sqrt(1 + output * output)


@compiled
def _sum_of(network: Network, view: int) -> Vector:
    slot = view * 0x1E3779B97F4A7C15 >> 64 - MEMO_BITS & 2**MEMO_BITS - 1
    if network.known_views[slot] != view:
        _add_rows(network.weights, network.features, view, network.sums, slot)
        network.known_views[slot] = view
    return load(network.sums, slot)


@compiled_apart
def _add_rows(weights: Weights, features: Features, view: int, sums: Weights, slot: int) -> None:
    count = list_features(view, features, 0)
    total = load(weights, features[0])
    for number in range(1, count):
        total = total + load(weights, features[number])
    store(sums, slot, total)
