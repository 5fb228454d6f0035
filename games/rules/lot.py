"""Openings drawn by lot, which take away X's advantage. `scripts/choose_openings.py` lists them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

from games.rules.move import Move
from games.rules.rule_sets import RuleSet, rule_set
from games.rules.symmetry import SYMMETRIES

DRAWN_MOVES = 4


def list_file(rules: RuleSet | str) -> Path:
    """One list serves all the rule sets that treat a won board alike."""
    rules = rule_set(rules)
    if rules.is_classic:
        raise ValueError("a classic game has no opening drawn by lot")
    family = "closed" if rules.closes_won_boards else "notebook"
    return Path(__file__).with_name("even_openings") / f"{family}.txt"


@cache
def even_openings(rules: RuleSet | str) -> tuple[tuple[Move, ...], ...]:
    lines = list_file(rules).read_text(encoding="ascii").splitlines()
    return tuple(tuple(map(Move.parse, line.split())) for line in lines)


def draw_opening(
    rules: RuleSet | str, dice: Random, *, other_than: Sequence[str] = ()
) -> list[str]:
    """An opening from the list, turned or flipped in any of the eight ways."""
    while True:
        opening, symmetry = dice.choice(even_openings(rules)), dice.choice(SYMMETRIES)
        moves = [str(symmetry.move(move)) for move in opening]
        if moves != list(other_than):
            return moves
