"""Runs in an engine worker too, so it imports nothing of Django."""

from random import Random

from games.engine.levels import choose_move
from games.rules import Position


def play_on(position: Position, levels: list[int], most: int) -> list[str]:
    """The next moves of X's and O's levels, until the game ends or there are `most`."""
    dice = Random()
    moves: list[str] = []
    while not position.result and len(moves) < most:
        move = choose_move(levels[position.ply % 2], position, dice)
        moves.append(str(move))
        position = position.play(move)
    return moves
