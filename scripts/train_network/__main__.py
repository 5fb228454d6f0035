"""Every budget is a count and every die is seeded, so each run writes the same weights."""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.engine.compiled.board import State
from games.engine.compiled.network import FAMILIES, WEIGHTS_FILE, Weights, new_network
from games.engine.compiled.tree import new_scratch
from scripts.train_network.learning import learn, quantise, random_weights, unquantise
from scripts.train_network.self_play import Floats, play_games

GAMES_A_GENERATION = 800
LESSONS_A_POSITION = 14


class Course(NamedTuple):
    seed: int
    generations: int
    # Each of these two goes evenly from its first value to its last.
    iterations: tuple[int, int]
    rate: tuple[float, float]
    # The share of its generations so far, the newest, that it still learns from.
    memory: float
    games: int = GAMES_A_GENERATION


# From nothing. Deep searches are wasted on the first networks, and their games are soon forgotten.
FIRST_COURSE = Course(1, generations=52, iterations=(16, 80), rate=(0.025, 0.0003), memory=0.5)
SECOND_COURSE = Course(2, generations=54, iterations=(60, 80), rate=(0.014, 0.0002), memory=1.0)


def train(rules: str, courses: tuple[Course, ...] = (FIRST_COURSE, SECOND_COURSE)) -> Weights:
    weights = follow(courses[0], rules, None)
    for course in courses[1:]:
        weights = follow(course, rules, weights)
    return weights


def follow(course: Course, rules: str, start: Weights | None) -> Weights:
    dice, work = np.random.RandomState(course.seed), new_scratch(course.seed)
    weights = random_weights(dice) if start is None else unquantise(start)
    history: list[tuple[State, Floats]] = []
    for generation in range(1, course.generations + 1):
        progress = generation / course.generations
        iterations, rate = (a + (b - a) * progress for a, b in (course.iterations, course.rate))
        network = new_network(quantise(weights))
        history.append(play_games(rules, network, course.games, round(iterations), work))
        del history[: -(1 + int(generation * course.memory))]
        states, labels = (np.concatenate(part) for part in zip(*history, strict=True))
        lessons = dice.randint(8 * len(labels), size=LESSONS_A_POSITION * len(history[-1][1]))
        error = learn(weights, states, labels, lessons, rate)
        print(
            f"{rules}, generation {generation} of {course.generations}: error {error:.4f}, "
            f"{time.process_time():.0f} s of CPU",
            flush=True,
        )
    return quantise(weights)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m scripts.train_network",
        description="Train the engine's networks from nothing, by self-play.",
    )
    parser.add_argument("--processes", type=int, choices=(1, 2, 3), default=len(FAMILIES))
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.processes) as pool:
        networks = list(pool.map(train, FAMILIES))
    np.save(options.output, np.stack(networks))


if __name__ == "__main__":
    main()
