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
from games.engine.compiled.branchless import choose, larger
from games.engine.compiled.features import can_win_at_once
from games.engine.compiled.jit import compiled, compiled_apart
from games.engine.compiled.network import LEAST_SPREAD, Network, judge_move, prepare
from games.engine.compiled.playout import play_out
from games.engine.compiled.tree import MOST_MOVES, NO_DOUBT, Nodes, Scratch, clear_node

DOUBT = 0.3


class Tuning(NamedTuple):
    exploration: float
    # The share of a node's value that comes from its best reply, and not from its mean.
    minimax: float
    # From 0, for a plain mean, towards 1: how slowly the mean moves away from its first findings.
    inertia: float = 0.0
    # From 0 to 1: how far the network's spread for a move decides how much it is explored.
    trust: float = 0.0


# Play needs only the best move. Judging needs a fair figure for the others too.
FOR_PLAY = Tuning(exploration=0.13, minimax=0.3, inertia=0.35, trust=0.8)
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
        while nodes[np.uint64(leaf)]["children"]:
            leaf = _next_child(nodes, leaf)
            play(work.state, nodes[np.uint64(leaf)]["move"])
            depth += 1
            work.path[depth] = leaf

        # A playout is so rough a guide that a leaf earns its children with a second visit.
        if nodes[leaf]["visits"] or not depth:
            size = _expand(nodes, size, leaf, network, tuning, work)
        if nodes[leaf]["proof"] != OPEN:
            value, spread = float(nodes[leaf]["proof"]), _trusted(LEAST_SPREAD, tuning)
        elif network is None:
            value, spread = play_out(work.state, work.moves, work.dice), 1.0
        else:
            value = -float(_survey(nodes, leaf, tuning.exploration))
            spread = nodes[_next_child(nodes, leaf)]["spread"]
        _back_up(nodes, work, depth, np.float32(value), np.float32(spread), tuning)
    return size, iterations


@compiled
def _next_child(nodes: Nodes, parent: int) -> int:
    node = nodes[np.uint64(parent)]
    return int(node["first_child"] + node["next_child"])


@compiled
def _trusted(spread: float, tuning: Tuning) -> float:
    return 1 + tuning.trust * (spread - 1)


@compiled
def _expand(
    nodes: Nodes, size: int, leaf: int, network: Network | None, tuning: Tuning, work: Scratch
) -> int:
    state, after = work.state, work.next_state
    count = list_moves(state, work.moves)
    nodes[leaf]["first_child"], nodes[leaf]["children"] = size, count
    if network is not None:
        boards, outlook = prepare(network, state)
    any_proved = False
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
            child["proof"], child["value"], child["doubt"] = proof, proof, NO_DOUBT
            any_proved = True
        elif network is not None:
            value, spread = judge_move(network, state, after, move >> 4, boards, outlook)
            child["value"], child["mean"], child["visits"] = value, value, 1
            child["spread"] = child["doubt"] = _trusted(spread, tuning)
    if any_proved:
        _prove(nodes, leaf)
    return size + count


@compiled
def _survey(nodes: Nodes, parent: int, exploration: float) -> np.float32:
    """Choose the child for the next visit, and return the best child's value.

    Nothing below a node changes between two visits, so one pass on the way up serves for both.
    """
    node = nodes[np.uint64(parent)]
    # The fourth root stands in for the usual root of a logarithm.
    urge = np.float32(exploration) * np.sqrt(np.sqrt(np.float32(node["visits"] + 1)))
    best_value, best_promise, chosen = np.float32(-1), np.float32(-np.inf), 0
    for number in range(node["children"]):
        child = nodes[np.uint64(node["first_child"] + number)]
        promise = child["value"] + urge * child["doubt"]
        chosen = choose(promise > best_promise, number, chosen)
        best_promise = larger(best_promise, promise)
        best_value = larger(best_value, child["value"])
    node["next_child"] = chosen
    return best_value


@compiled
def _back_up(
    nodes: Nodes, work: Scratch, depth: int, value: np.float32, spread: np.float32, tuning: Tuning
) -> None:
    minimax, inertia = np.float32(tuning.minimax), np.float32(tuning.inertia)
    is_proved = nodes[work.path[depth]]["proof"] != OPEN
    for step in range(depth, -1, -1):
        index = work.path[np.uint64(step)]
        node = nodes[np.uint64(index)]
        node["visits"] += 1
        is_proved = is_proved and _prove(nodes, index)
        if is_proved:
            value = node["value"]
        else:
            if node["can_draw"]:
                value = min(value, np.float32(0))
            visits = np.float32(node["visits"])
            share = (np.float32(1) - inertia) / (visits - inertia)
            node["mean"] += share * (value - node["mean"])
            node["spread"] += (spread - node["spread"]) / visits
            node["doubt"] = node["spread"] / np.sqrt(visits)
            best_reply = _survey(nodes, index, tuning.exploration)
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
    node["doubt"] = NO_DOUBT
    return True


@compiled
def merit(nodes: Nodes, index: int) -> float:
    """What ranks sibling moves: quick wins first, slow losses before quick ones."""
    node = nodes[index]
    if node["proof"] != OPEN:
        return float(node["proof"] * (200 - node["distance"]))
    # A value counts for less, the fewer visits stand behind it.
    return float(node["value"] - DOUBT / math.sqrt(node["visits"] + 1))
