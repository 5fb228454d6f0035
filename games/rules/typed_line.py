"""Moves as someone typed them into an address, played for as long as they are legal."""

from typing import NamedTuple

from games.rules.move import IllegalMove, Move
from games.rules.position import Position
from games.rules.rule_sets import RuleSet


class TypedLine(NamedTuple):
    moves: list[Move]
    position: Position
    # What is wrong with the next move, if the text went on.
    illegal: IllegalMove | None = None


def split_line(text: str) -> list[str]:
    return text.replace(",", " ").split()


def follow_line(rules: RuleSet | str, text: str) -> TypedLine:
    moves: list[Move] = []
    position = Position.start(rules)
    for word in split_line(text):
        try:
            position = position.play(word)
        except IllegalMove as illegal:
            return TypedLine(moves, position, illegal)
        moves.append(Move.parse(word))
    return TypedLine(moves, position)
