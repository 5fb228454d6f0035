"""X's forced win under the notebook rules.

The strategy is from Bertholon, Géraud-Stewart, Kugelmann, Lenoir and Naccache,
"At Most 43 Moves, At Least 29" (arXiv 2006.02353).
"""

from dataclasses import replace

from games.engine.evaluation import Evaluation
from games.rules import Mark, Move, Position
from games.rules.marks import EMPTY, SQUARES

CENTRE = 5


def next_move(position: Position) -> Move:
    """X's move in a position that follows the strategy."""
    if EMPTY in position.boards[CENTRE - 1]:
        return Move(position.target or CENTRE, CENTRE)
    # O's last move in the centre named the one board whose middle X did not take.
    first = next(board for board in SQUARES if _mark_at(position, Move(board, CENTRE)) != Mark.X)
    opposite = 10 - first
    move = Move(position.target or opposite, first)
    return move if _mark_at(position, move) == EMPTY else Move(move.board, opposite)


def follows_strategy(position: Position) -> bool:
    """Whether a game in which X keeps to the strategy can reach this position.

    A position has no history, and one that only looks right may not be won, so this
    finds an order of moves that leads to it.
    """
    if position.rules.is_classic or position.rules.closes_won_boards:
        return False
    crossed_cells = {cell for grid in position.boards for cell in SQUARES if grid[cell - 1] == "x"}
    if len(crossed_cells) > 3:
        return False
    seen = set()
    paths = [Position.start(position.rules)]
    while paths:
        earlier = paths.pop()
        if earlier == position:
            return True
        if earlier.result or earlier in seen:
            continue
        seen.add(earlier)
        moves = [next_move(earlier)] if earlier.turn is Mark.X else earlier.legal_moves()
        paths += [earlier.play(move) for move in moves if _mark_at(position, move) == earlier.turn]
    return False


def conceal(position: Position, found: Evaluation) -> Evaluation:
    """Keep the strategy's opening out of a search's answer: self-play has taught it to the network.

    X's move of the strategy comes second, with the figure of the best other move.
    """
    if found.proved or EMPTY not in position.boards[CENTRE - 1] or not follows_strategy(position):
        return found
    best, *others = found.candidates
    if position.turn is Mark.O or best.move != next_move(position) or others[0].proved:
        return replace(found, line=(best.move,))
    second, *rest = others
    candidates = (second, replace(best, chances=second.chances), *rest)
    return replace(found, chances=second.chances, candidates=candidates, line=(second.move,))


def _mark_at(position: Position, move: Move) -> str:
    assert move.board
    return position.boards[move.board - 1][move.cell - 1]
