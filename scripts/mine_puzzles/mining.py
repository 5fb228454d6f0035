"""Plays numbered games until every kind of puzzle has its share, taking at most one from each."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from games.engine.compiled.board import State, decode_move
from games.rules import Position, replay
from games.rules.symmetry import canonical
from puzzles.solution import Goal, Solution, Steps
from scripts.mine_puzzles.difficulty import first_rating
from scripts.mine_puzzles.proofs import Prover, Sketch
from scripts.mine_puzzles.self_play import SelfPlay
from scripts.mine_puzzles.solver import Solver, TooHard

# For each rule set.
WANTED = {
    "win 1": 260,
    "win 2": 360,
    "win 3": 360,
    "win 4": 300,
    "win 5": 220,
    "win 6": 160,
    "save 1": 100,
    "save deep": 340,
}
# The most, of a kind, whose solution is to take a small board, as anybody would.
OBVIOUS_SHARE = 0.4
LAST_MOVES = 20
# What the solver may spend on one position.
POSITIONS_TO_SKETCH, POSITIONS_TO_PROVE = 4_000, 60_000


class Find(NamedTuple):
    rules: str
    game: int
    kind: str
    is_obvious: bool
    id: str
    moves: list[str]
    goal: str
    steps: Steps
    rating: int


def puzzle_id(position: Position) -> str:
    """The same for a position's eight images, and for no other puzzle that is kept."""
    image, _ = canonical(position)
    owners = "".join(outcome or "-" for outcome in image.outcomes)
    text = f"{image.rules.key} {'/'.join(image.boards)} {owners} {image.target}"
    return hashlib.sha256(text.encode()).hexdigest()[:6]


class Mine:
    def __init__(self, rules: str, seed: int, finds: list[Find], taken: set[str]) -> None:
        """`finds` is what an interrupted run found, and `taken` the ids that are in use."""
        self.rules, self.seed, self.taken = rules, seed, taken
        self.finds = [find for find in finds if find.rules == rules]
        self.counts = Counter(find.kind for find in self.finds)
        self.obvious = Counter(find.kind for find in self.finds if find.is_obvious)
        self.self_play, self.solver = SelfPlay(rules), Solver()
        self.prover = Prover(self.solver)

    def dig(self) -> Iterator[Find]:
        for game in count(self.finds[-1].game + 1 if self.finds else 0):
            if self.counts.total() == sum(WANTED.values()):
                return
            if find := self._from_game(game):
                self.counts[find.kind] += 1
                self.obvious[find.kind] += find.is_obvious
                self.taken.add(find.id)
                yield find

    def _from_game(self, game: int) -> Find | None:
        dice = Random(f"{self.seed} {self.rules} {game}")
        moves, states = self.self_play.game(dice)
        self.solver.forget()
        wanted = [(ply, each) for ply, each in self._sketches(states) if self._is_wanted(each)]
        wanted.sort(key=lambda pair: self._fullness(pair[1]))
        for ply, sketch in wanted:
            self.solver.allow(POSITIONS_TO_PROVE)
            try:
                steps = self.prover.prove(states[ply], sketch)
            except TooHard:
                continue
            if steps is None:
                continue
            played = [str(decode_move(move)) for move in moves[:ply]]
            start = replay(self.rules, played)
            if (name := puzzle_id(start)) not in self.taken:
                rating = first_rating(start, Solution(steps), dice)
                kind = _kind(sketch), _is_obvious(sketch)
                return Find(self.rules, game, *kind, name, played, sketch.goal, steps, rating)
        return None

    def _sketches(self, states: list[State]) -> Iterator[tuple[int, Sketch]]:
        """From the end backwards, since each position's proofs help with the one before."""
        for ply in reversed(range(len(states))[-LAST_MOVES:]):
            self.solver.allow(POSITIONS_TO_SKETCH)
            try:
                if sketch := self.prover.sketch(states[ply]):
                    yield ply, sketch
            except TooHard:
                return

    def _is_wanted(self, sketch: Sketch) -> bool:
        kind = _kind(sketch)
        if _is_obvious(sketch) and self.obvious[kind] >= OBVIOUS_SHARE * WANTED[kind]:
            return False
        return self._fullness(sketch) < 1

    def _fullness(self, sketch: Sketch) -> float:
        return self.counts[_kind(sketch)] / WANTED[_kind(sketch)]


def _kind(sketch: Sketch) -> str:
    if sketch.goal is Goal.SAVE and sketch.depth > 1:
        return "save deep"
    return f"{sketch.goal} {sketch.depth}"


def _is_obvious(sketch: Sketch) -> bool:
    return bool(sketch.key.decides_board) and _kind(sketch) != "win 1"
