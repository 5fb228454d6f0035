"""Moves as someone typed them into an address, played for as long as they are legal."""

from games.rules.move import IllegalMove, Move
from games.rules.position import Position
from games.rules.rule_sets import RuleSet


def split_line(text: str) -> list[str]:
    return text.replace(",", " ").split()


def follow_line(rules: RuleSet | str, text: str) -> tuple[list[Move], Position, IllegalMove | None]:
    """The legal moves, their position, and what is wrong with the next move, if there is one."""
    moves: list[Move] = []
    position = Position.start(rules)
    for word in split_line(text):
        try:
            position = position.play(word)
        except IllegalMove as illegal:
            return moves, position, illegal
        moves.append(Move.parse(word))
    return moves, position, None
