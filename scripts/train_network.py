"""Train the engine's two networks from nothing, by self-play.

    python -m scripts.train_network [--processes 2]

Every budget is a count and every die is seeded, so each run writes the same weights.
"""

import argparse
import math
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from numba import njit
from numpy.typing import NDArray

from games.engine.compiled import board, features
from games.engine.compiled.board import OPEN, STATE_SIZE, State
from games.engine.compiled.features import BIG_BOARD, FEATURES, GROUP_SIZE, GROUPS, NEXT_MOVE
from games.engine.compiled.mcts import grow, merit
from games.engine.compiled.network import HIDDEN, OUTPUT, SCALE, WEIGHTS_FILE, Weights, squash
from games.engine.compiled.playout import random_move, roll
from games.engine.compiled.tree import MOST_MOVES, NODE, Nodes, Scratch, clear_node, new_scratch
from games.rules import Position
from games.rules.symmetry import SYMMETRIES

Floats = NDArray[np.float32]

SEED = 1
# In the order of the weights file. Each network also learns its "both" variant.
FAMILIES = ("ultimate", "closed")
GENERATIONS = 32
GAMES_A_GENERATION = 2000
ITERATIONS_A_MOVE = 100
# One move in this many is random, so that the network also meets bad positions.
RANDOM_MOVE_ODDS = 12
LONGEST_RANDOM_OPENING = 6
# How much of a position's label comes from the later course of its game.
HINDSIGHT = 0.7
GENERATIONS_REMEMBERED = 16
LESSONS_A_POSITION = 12
FIRST_RATE, LAST_RATE = 0.01, 0.0005

SQUARE_IMAGES = np.array([[each.square(n + 1) - 1 for n in range(9)] for each in SYMMETRIES])
GRID_IMAGES = np.array(
    [
        [sum(1 << image[n] for n in range(9) if grid >> n & 1) for grid in range(512)]
        for image in SQUARE_IMAGES
    ],
    np.int16,
)


@njit()
def play_game(
    start: State, weights: Weights, nodes: Nodes, work: Scratch, states: State, labels: Floats
) -> int:
    """Write down one game's positions, each with its value for the side to move. Count them."""
    state, count, standing = start.copy(), 0, OPEN
    state[board.DRAWS_COUNT] = roll(work.dice, 4) == 0
    for _ in range(roll(work.dice, LONGEST_RANDOM_OPENING + 1)):
        board.play(state, random_move(state, work.moves, work.dice))
    was_random = np.zeros(MOST_MOVES, np.bool_)
    while standing == OPEN and not features.can_win_at_once(state):
        clear_node(nodes, 0, 0)
        grow(nodes, 1, state, weights, work, ITERATIONS_A_MOVE)
        best = 1
        for child in range(2, 1 + nodes[0]["children"]):
            if merit(nodes, child) > merit(nodes, best):
                best = child
        states[count], labels[count] = state, nodes[best]["value"]
        was_random[count] = roll(work.dice, RANDOM_MOVE_ODDS) == 0
        if was_random[count]:
            standing = board.play(state, random_move(state, work.moves, work.dice))
        else:
            standing = board.play(state, nodes[best]["move"])
        count += 1
    for ply in range(count - 2, -1, -1):
        if not was_random[ply]:
            labels[ply] += HINDSIGHT * (-labels[ply + 1] - labels[ply])
    return count


@njit()
def reflect(state: State, symmetry: int, image: State) -> None:
    squares, grids = SQUARE_IMAGES[symmetry], GRID_IMAGES[symmetry]
    board.copy_state(state, image)
    for marks in (board.MARKS, board.MARKS + 9):
        for number in range(9):
            image[marks + squares[number]] = grids[state[marks + number]]
    for field in (board.HELD, board.HELD + 1, board.DECIDED, board.SHUT):
        image[field] = grids[state[field]]
    if state[board.TARGET] != board.ANYWHERE:
        image[board.TARGET] = squares[state[board.TARGET]]


@njit()
def list_features(state: State, rows: NDArray[np.uint64]) -> int:
    count, side = 0, state[board.TURN]
    for group in range(GROUPS):
        if group == NEXT_MOVE:
            facts = features.next_move_facts(state)
        elif group == BIG_BOARD:
            facts = features.big_board_facts(state, side)
        else:
            facts = features.small_board_facts(state, group, side)
        while facts:
            rows[count] = group * GROUP_SIZE + board.lowest(facts)
            facts &= facts - 1
            count += 1
    return count


@njit()
def learn(
    weights: Floats, states: State, labels: Floats, lessons: NDArray[np.int64], rate: float
) -> float:
    """Descend the squared error, and return its mean. A lesson is a position in a symmetry."""
    state, rows = np.zeros(STATE_SIZE, np.int16), np.zeros(FEATURES, np.uint64)
    hidden, change = np.zeros(HIDDEN, np.float32), np.zeros(HIDDEN, np.float32)
    total = 0.0
    for lesson in lessons:
        reflect(states[lesson // 8], lesson % 8, state)
        active = rows[: list_features(state, rows)]
        hidden[:] = 0
        for row in active:
            for unit in range(HIDDEN):
                hidden[unit] += weights[row, unit]
        output = np.float32(0)
        for unit in range(HIDDEN):
            output += max(hidden[unit], np.float32(0)) * weights[OUTPUT, unit]
        error = squash(float(output)) - labels[lesson // 8]
        total += error * error
        step = np.float32(rate * error / math.sqrt(1 + output * output))
        for unit in range(HIDDEN):
            change[unit] = step * weights[OUTPUT, unit] if hidden[unit] > 0 else np.float32(0)
            weights[OUTPUT, unit] -= step * max(hidden[unit], np.float32(0))
        for row in active:
            for unit in range(HIDDEN):
                weights[row, unit] -= change[unit]
    return total / len(lessons)


def quantise(weights: Floats) -> Weights:
    return np.round(weights * SCALE).astype(np.int16)


def play_generation(rules: str, weights: Weights, work: Scratch) -> tuple[State, Floats]:
    start = board.encode(Position.start(rules))
    nodes = np.zeros((ITERATIONS_A_MOVE + 1) * MOST_MOVES, NODE)
    states = np.zeros((GAMES_A_GENERATION * MOST_MOVES, STATE_SIZE), np.int16)
    labels = np.zeros(len(states), np.float32)
    count = 0
    for _ in range(GAMES_A_GENERATION):
        count += play_game(start, weights, nodes, work, states[count:], labels[count:])
    return states[:count], labels[:count]


def train(rules: str, generations: int) -> Weights:
    dice, work = np.random.RandomState(SEED), new_scratch(SEED)
    weights = dice.uniform(-0.05, 0.05, (FEATURES + 1, HIDDEN)).astype(np.float32)
    history: list[tuple[State, Floats]] = []
    for generation in range(generations):
        history.append(play_generation(rules, quantise(weights), work))
        # The first generations play badly, so they are soon forgotten.
        del history[: -min(GENERATIONS_REMEMBERED, 1 + generation // 2)]
        states, labels = (np.concatenate(part) for part in zip(*history, strict=True))
        lessons = dice.randint(8 * len(labels), size=LESSONS_A_POSITION * len(history[-1][1]))
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - (generation + 1) / generations)
        error = learn(weights, states, labels, lessons, rate)
        print(
            f"{rules}, generation {generation + 1} of {generations}: error {error:.4f}, "
            f"{time.process_time():.0f} s of CPU",
            flush=True,
        )
    return quantise(weights)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the engine's networks by self-play.")
    parser.add_argument("--processes", type=int, choices=(1, 2), default=2)
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.processes) as pool:
        networks = list(pool.map(partial(train, generations=options.generations), FAMILIES))
    np.save(options.output, np.stack(networks))


if __name__ == "__main__":
    main()
