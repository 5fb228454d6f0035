"""Plays two players against each other, and measures the score and the CPU that each used."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, stdev

from games.engine.evaluation import SCORES, chances_for
from games.rules import Mark, Move, Position, replay

# Takes the position and the moves that led to it.
Player = Callable[[Position, Sequence[Move]], Move]


@dataclass
class Timed:
    player: Player
    seconds: float = 0.0
    moves: int = 0

    def __call__(self, position: Position, history: Sequence[Move]) -> Move:
        started = time.process_time()
        move = self.player(position, history)
        self.seconds += time.process_time() - started
        self.moves += 1
        return move

    def __str__(self) -> str:
        return f"{1000 * self.seconds / self.moves:.1f} ms"


def play_match(rules: str, one: Player, other: Player, games: int, seed: int) -> str:
    """Play each random two-move opening from both sides, and sum it up for `one`."""
    ours, theirs, dice = Timed(one), Timed(other), Random(seed)
    pairs = []
    for _ in range(games // 2):
        opening = _random_opening(rules, dice)
        as_x = _play_game(rules, opening, {Mark.X: ours, Mark.O: theirs})
        as_o = _play_game(rules, opening, {Mark.X: theirs, Mark.O: ours})
        pairs.append((as_x, chances_for(Mark.O, as_o)))
    scores = [score for pair in pairs for score in pair]
    # The two games of an opening are not independent, so the pair is the sample.
    margin = 1.96 * stdev(map(fmean, pairs)) / math.sqrt(len(pairs))
    return (
        f"{100 * fmean(scores):.1f}% ± {100 * margin:.1f}"
        f" | +{scores.count(1)} ={scores.count(0.5)} -{scores.count(0)} | {ours} | {theirs}"
    )


def _random_opening(rules: str, dice: Random) -> list[Move]:
    first = dice.choice(Position.start(rules).legal_moves())
    return [first, dice.choice(replay(rules, [first]).legal_moves())]


def _play_game(rules: str, opening: list[Move], players: dict[Mark, Timed]) -> float:
    history, position = list(opening), replay(rules, opening)
    while not position.result:
        history.append(players[position.turn](position, history))
        position = position.play(history[-1])
    return SCORES[position.result]
