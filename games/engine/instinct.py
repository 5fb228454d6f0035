"""How a beginner moves: by the look of one small board, blind to where it sends the opponent."""

from random import Random

from games.rules import LINES, Move, Position
from games.rules.marks import EMPTY

TAKE, BLOCK, BUILD = 100, 30, 2


def move_at_a_glance(position: Position, dice: Random, alertness: float) -> Move:
    """Take a line, block one or build one. `alertness` is the chance of seeing a threat."""
    sees_threats = dice.random() < alertness
    moves = position.legal_moves()
    return max(moves, key=lambda move: _appeal(position, move, sees_threats) * dice.uniform(1, 3))


def _appeal(position: Position, move: Move, sees_threats: bool) -> int:
    board = (move.board or 1) - 1
    if position.outcomes[board]:
        return 1
    grid, own, other = position.boards[board], position.turn, position.turn.other
    appeal = 1
    for line in LINES:
        if move.cell not in line:
            continue
        marks = [grid[square - 1] for square in line]
        if marks.count(own) == 2:
            appeal += TAKE
        elif marks.count(other) == 2:
            appeal += BLOCK * sees_threats
        elif other not in marks:
            appeal += 1 if marks.count(EMPTY) == 3 else BUILD
    return appeal
