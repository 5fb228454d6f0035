"""Plays two players against each other, and measures the score and the CPU that each used."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from games.bots.score import Score
from games.engine.evaluation import SCORES, chances_for
from games.rules import Mark, Move, Position, replay
from games.rules.lot import draw_opening


class Player(NamedTuple):
    # Takes the position and the moves that led to it.
    choose: Callable[[Position, Sequence[Move]], Move]
    # The CPU time of the process that it thinks in.
    clock: Callable[[], float] = time.process_time


@dataclass
class Timed:
    player: Player
    seconds: float = 0.0
    moves: int = 0

    def __call__(self, position: Position, history: Sequence[Move]) -> Move:
        started = self.player.clock()
        move = self.player.choose(position, history)
        self.seconds += self.player.clock() - started
        self.moves += 1
        return move

    def __str__(self) -> str:
        return f"{1000 * self.seconds / self.moves:.1f} ms"


@dataclass(frozen=True)
class Match:
    score: Score
    ours: Timed
    theirs: Timed

    def __str__(self) -> str:
        low, high = self.score.interval
        share = f"{self.score.share:.1%} ± {100 * (high - low) / 2:.1f}"
        return f"{share} | {self.score.tally} | {self.ours} | {self.theirs}"


def play_match(
    rules: str, one: Player, other: Player, games: int, seed: int, *, by_lot: bool = False
) -> Match:
    """Play each opening from both sides, and sum it up for `one`."""
    ours, theirs, dice = Timed(one), Timed(other), Random(seed)
    points = []
    for _ in range(games // 2):
        opening = (_drawn_opening if by_lot else _random_opening)(rules, dice)
        as_x = _play_game(rules, opening, {Mark.X: ours, Mark.O: theirs})
        as_o = _play_game(rules, opening, {Mark.X: theirs, Mark.O: ours})
        points += [as_x, chances_for(Mark.O, as_o)]
    return Match(Score(points), ours, theirs)


def _random_opening(rules: str, dice: Random) -> list[Move]:
    first = dice.choice(Position.start(rules).legal_moves())
    return [first, dice.choice(replay(rules, [first]).legal_moves())]


def _drawn_opening(rules: str, dice: Random) -> list[Move]:
    return [Move.parse(move) for move in draw_opening(rules, dice)]


def _play_game(rules: str, opening: list[Move], players: dict[Mark, Timed]) -> float:
    history, position = list(opening), replay(rules, opening)
    while not position.result:
        history.append(players[position.turn](position, history))
        position = position.play(history[-1])
    return SCORES[position.result]
