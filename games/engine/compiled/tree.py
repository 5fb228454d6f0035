"""The search tree: one array of nodes, with the root first and siblings side by side."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.compiled.board import OPEN, STATE_SIZE, State
from games.engine.compiled.jit import compiled
from games.engine.compiled.playout import Dice

MOST_MOVES = 81
# The doubts that put a node without a value before all its siblings, and a proved one after them.
UNTRIED, NO_DOUBT = 1e3, -1e6

# A node's value and proof are for the side whose move led to it.
NODE = np.dtype(
    [
        # A blend of `mean` and the best reply's value.
        ("value", np.float32),
        # Of all that the search has found below it.
        ("mean", np.float32),
        # How far off those findings may each be, on average. 1 is usual.
        ("spread", np.float32),
        # What is left of `spread` after its visits, which draws the search to it.
        ("doubt", np.float32),
        ("visits", np.int32),
        ("first_child", np.int32),
        ("children", np.uint8),
        # Which of them the next visit goes to.
        ("next_child", np.uint8),
        ("move", np.uint8),
        ("proof", np.int8),
        # With a proof: how many more moves it takes.
        ("distance", np.uint8),
        # Without one: whether the side to move has a proved draw to fall back on.
        ("can_draw", np.bool_),
    ],
    align=True,
)
Nodes = NDArray[Any]


class Scratch(NamedTuple):
    """Working space, so that the search allocates nothing."""

    state: State
    next_state: State
    moves: NDArray[np.uint8]
    path: NDArray[np.int64]
    dice: Dice


def new_scratch(seed: int = 0) -> Scratch:
    return Scratch(
        state=np.zeros(STATE_SIZE, np.int16),
        next_state=np.zeros(STATE_SIZE, np.int16),
        moves=np.zeros(MOST_MOVES, np.uint8),
        path=np.zeros(MOST_MOVES + 1, np.int64),
        dice=np.array([seed], np.int64),
    )


@compiled
def clear_node(nodes: Nodes, index: int, move: int) -> None:
    node = nodes[index]
    node["value"] = 0
    node["mean"] = 0
    node["spread"] = 1
    node["doubt"] = UNTRIED
    node["visits"] = 0
    node["first_child"] = 0
    node["children"] = 0
    node["next_child"] = 0
    node["move"] = move
    node["proof"] = OPEN
    node["distance"] = 0
    node["can_draw"] = False


@compiled
def keep_subtree(nodes: Nodes, size: int, root: int, least_visits: int) -> int:
    """Slide the tree under `root` to the front, in place, and return its size.

    Nodes with fewer than `least_visits` lose their children. Children always lie after their
    parent, so one pass is enough: a kept parent tags its first child, and the pass finds the tag.
    """
    nodes[0] = nodes[root]
    _tag_children(nodes, 0, 0)
    kept = 1
    for index in range(root + 1, size):
        if nodes[index]["first_child"] >= 0:
            continue
        parent = nodes[~nodes[index]["first_child"]]
        nodes[index]["first_child"] = parent["first_child"]
        parent["first_child"] = kept
        for child in range(index, index + parent["children"]):
            nodes[kept] = nodes[child]
            _tag_children(nodes, kept, least_visits)
            kept += 1
    return kept


@compiled
def _tag_children(nodes: Nodes, index: int, least_visits: int) -> None:
    node = nodes[index]
    if node["visits"] < least_visits:
        node["children"] = 0
    if node["children"]:
        # The tag takes the place of the child's own link, which the parent holds meanwhile.
        child = nodes[node["first_child"]]
        node["first_child"] = child["first_child"]
        child["first_child"] = ~index
