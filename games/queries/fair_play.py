"""Which positions the computer must not help with."""

from collections.abc import Iterable, Sequence

from django.db.models.functions import Length

from games.models import Game, Status
from games.rules import Mark, Move, Position
from games.rules.symmetry import SYMMETRIES

# Openings are common property.
OPEN_MOVES = 12

Marks = tuple[frozenset[str], ...]


def stands_in_rated_game(*positions: Position) -> bool:
    """Whether a running rated game shows one of these, however it is turned or flipped.

    Only the marks are compared, so no other move order, rule set or target board gets past.
    """
    late = [position for position in positions if position.ply > OPEN_MOVES]
    if not late:
        return False
    # Classic is over by then, so each move takes three characters and a space.
    running = Game.objects.alias(length=Length("transcript")).filter(
        status=Status.PLAYING, rated=True, length__in={4 * position.ply - 1 for position in late}
    )
    standing = {_marks_after(text.split()) for text in running.values_list("transcript", flat=True)}
    return bool(standing) and any(not standing.isdisjoint(_images(each)) for each in late)


def _marks_after(moves: Sequence[str]) -> Marks:
    return frozenset(moves[::2]), frozenset(moves[1::2])


def _images(position: Position) -> Iterable[Marks]:
    sides = [
        [
            Move(board, cell)
            for board, grid in enumerate(position.boards, 1)
            for cell, holder in enumerate(grid, 1)
            if holder == mark
        ]
        for mark in Mark
    ]
    for symmetry in SYMMETRIES:
        yield tuple(frozenset(str(symmetry.move(move)) for move in side) for side in sides)
