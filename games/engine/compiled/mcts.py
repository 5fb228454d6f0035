"""Monte Carlo tree search with a solver. With no network, random playouts judge the leaves."""

import math
from typing import NamedTuple

import numpy as np

from games.engine.compiled.board import (
    DRAW,
    LOSS,
    OPEN,
    WIN,
    State,
    copy_state,
    is_dead_draw,
    list_moves,
    play,
)
from games.engine.compiled.features import can_win_at_once
from games.engine.compiled.jit import compiled, compiled_apart
from games.engine.compiled.network import Network, judge_move, prepare
from games.engine.compiled.playout import play_out
from games.engine.compiled.tree import MOST_MOVES, Nodes, Scratch, clear_node

DOUBT = 0.3


class Tuning(NamedTuple):
    exploration: float
    # The share of a node's value that comes from its best reply, and not from its mean.
    minimax: float


# Play needs only the best move. Judging needs a fair figure for the others too.
FOR_PLAY = Tuning(exploration=0.12, minimax=0.3)
FOR_JUDGING = Tuning(exploration=0.3, minimax=0.0)
FOR_PLAYOUTS = Tuning(exploration=0.7, minimax=0.0)


@compiled_apart
def grow(
    nodes: Nodes,
    size: int,
    root: State,
    network: Network | None,
    tuning: Tuning,
    work: Scratch,
    iterations: int,
) -> tuple[int, int]:
    """Search until the root is proved or the array is full. Returns the size and the iterations."""
    for done in range(iterations):
        if nodes[0]["proof"] != OPEN or size + MOST_MOVES > len(nodes):
            return size, done
        copy_state(root, work.state)
        leaf = depth = 0
        while nodes[leaf]["children"]:
            leaf = _select(nodes, leaf, tuning.exploration)
            play(work.state, nodes[leaf]["move"])
            depth += 1
            work.path[depth] = leaf

        # A playout is so rough a guide that a leaf earns its children with a second visit.
        if nodes[leaf]["visits"] or not depth:
            size = _expand(nodes, size, leaf, network, work)
        if nodes[leaf]["proof"] != OPEN:
            value = float(nodes[leaf]["proof"])
        elif network is None:
            value = play_out(work.state, work.moves, work.dice)
        else:
            value = -_best_value(nodes, leaf)
        _back_up(nodes, work, depth, value, tuning.minimax)
    return size, iterations


@compiled
def _select(nodes: Nodes, parent: int, exploration: float) -> int:
    """The most promising child that is not proved yet."""
    first = nodes[parent]["first_child"]
    # The fourth root stands in for the usual root of a logarithm.
    urge = np.float32(exploration) * math.sqrt(math.sqrt(np.float32(nodes[parent]["visits"])))
    best, best_promise = 0, np.float32(-2)
    for index in range(first, first + nodes[parent]["children"]):
        child = nodes[np.uint64(index)]
        promise = child["value"] + urge / math.sqrt(np.float32(child["visits"]) + np.float32(1e-6))
        promise = promise if child["proof"] == OPEN else np.float32(-2)
        best = index if promise > best_promise else best
        best_promise = max(best_promise, promise)
    return best


@compiled
def _expand(nodes: Nodes, size: int, leaf: int, network: Network | None, work: Scratch) -> int:
    state, after = work.state, work.next_state
    count = list_moves(state, work.moves)
    nodes[leaf]["first_child"], nodes[leaf]["children"] = size, count
    if network is not None:
        boards, outlook = prepare(network, state)
    for number in range(count):
        move = work.moves[number]
        clear_node(nodes, size + number, move)
        child = nodes[size + number]
        copy_state(state, after)
        proof = play(after, move)
        if proof == OPEN and can_win_at_once(after):
            proof, child["distance"] = LOSS, 1
        elif proof == OPEN and is_dead_draw(after):
            proof = DRAW
        if proof != OPEN:
            child["proof"], child["value"] = proof, proof
        elif network is not None:
            value = judge_move(network, state, after, move >> 4, boards, outlook)
            child["value"], child["mean"], child["visits"] = value, value, 1
    _prove(nodes, leaf)
    return size + count


@compiled
def _best_value(nodes: Nodes, parent: int) -> float:
    first = nodes[parent]["first_child"]
    best = np.float32(-1)
    for index in range(first, first + nodes[parent]["children"]):
        best = max(best, nodes[np.uint64(index)]["value"])
    return float(best)


@compiled
def _back_up(nodes: Nodes, work: Scratch, depth: int, value: float, minimax: float) -> None:
    is_proved = nodes[work.path[depth]]["proof"] != OPEN
    for step in range(depth, -1, -1):
        node = nodes[work.path[step]]
        node["visits"] += 1
        is_proved = is_proved and _prove(nodes, work.path[step])
        if is_proved:
            value = node["value"]
        else:
            if node["can_draw"]:
                value = min(value, 0.0)
            node["mean"] += (value - node["mean"]) / node["visits"]
            best_reply = _best_value(nodes, work.path[step]) if minimax else 0.0
            node["value"] = node["mean"] - minimax * (best_reply + node["mean"])
        value = -value


@compiled
def _prove(nodes: Nodes, parent: int) -> bool:
    """Prove a node from its children, if one of them wins or all are proved."""
    node = nodes[parent]
    best, distance, any_open = LOSS, 0, False
    for index in range(node["first_child"], node["first_child"] + node["children"]):
        proof, steps = nodes[index]["proof"], nodes[index]["distance"]
        if proof == OPEN:
            any_open = True
        elif proof > best:
            best, distance = proof, steps
        elif proof == best:
            distance = min(distance, steps) if proof == WIN else max(distance, steps)
    if any_open and best != WIN:
        node["can_draw"] = best == DRAW
        return False
    node["proof"], node["value"], node["distance"] = -best, -best, distance + 1
    return True


@compiled
def merit(nodes: Nodes, index: int) -> float:
    """What ranks sibling moves: quick wins first, slow losses before quick ones."""
    node = nodes[index]
    if node["proof"] != OPEN:
        return float(node["proof"] * (200 - node["distance"]))
    # A value counts for less, the fewer visits stand behind it.
    return float(node["value"] - DOUBT / math.sqrt(node["visits"] + 1))
