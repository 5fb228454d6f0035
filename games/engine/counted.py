"""A search that gives one answer for a position: on any machine, and however it is turned."""

from dataclasses import replace

from games.engine.evaluation import Candidate, Evaluation
from games.engine.searching import search
from games.rules import Move, Position
from games.rules.symmetry import Symmetry, canonical

# About what one core does. It turns a wish in seconds into a count.
ITERATIONS_A_SECOND = 400_000
NO_HURRY = 3600


def counted_search(position: Position, seconds: float) -> Evaluation:
    """Search as deep as a usual machine does in `seconds`, however long it takes on this one."""
    if position.rules.is_classic:
        return search(position)
    image, symmetries = canonical(position)
    iterations = round(seconds * ITERATIONS_A_SECOND)
    # The notebook strategy is level 8's secret, and would make every opening but one a blunder.
    found = search(image, NO_HURRY, iterations=iterations, winning_strategy=False)
    return _turned_back(found, [each.inverse() for each in symmetries])


def _turned_back(found: Evaluation, ways: list[Symmetry]) -> Evaluation:
    """A symmetric position has several ways back, and they take a move to its mirror images."""
    twins: dict[frozenset[Move], Candidate] = {}
    for each in found.candidates:
        images = frozenset(way.move(each.move) for way in ways)
        if images not in twins or (each.proved and not twins[images].proved):
            twins[images] = each
    candidates = tuple(
        replace(each, move=move)
        for each in found.candidates
        if each in twins.values()
        for move in dict.fromkeys(way.move(each.move) for way in ways)
    )
    if not candidates:
        return found
    best = candidates[0]
    line = tuple(map(ways[0].move, found.line))
    line = line if line[0] == best.move else (best.move,)
    return replace(found, chances=best.chances, candidates=candidates, line=line)
