"""CodinGame's protocol: what a program is told each turn, and what its answer means."""

import re
from collections.abc import Sequence

from games.notation.spellings import row_and_column
from games.rules import BOTS_RULES, Move, Position

_OPEN_BOARD = Position.start(BOTS_RULES).legal_moves()
_SQUARES = {move: row_and_column(move) for move in _OPEN_BOARD}
MOVES = {square: move for move, square in _SQUARES.items()}
_ANSWER = re.compile(r"\s*([-+]?[0-9]+)\s+([-+]?[0-9]+)")


def spell(move: Move | None) -> str:
    row, column = _SQUARES[move] if move else (-1, -1)
    return f"{row} {column}"


def write_turn(last: Move | None, choices: Sequence[Move]) -> str:
    return "\n".join([spell(last), str(len(choices)), *map(spell, choices)]) + "\n"


def read_square(line: str) -> tuple[int, int] | None:
    """The two numbers that the line starts with."""
    found = _ANSWER.match(line)
    return (int(found[1]), int(found[2])) if found else None


def draw(position: Position) -> list[str]:
    """The board in the program's own rows and columns, with `*` on each legal move."""
    legal = set(position.legal_moves())

    def cell(row: int, column: int) -> str:
        move = MOVES[row, column]
        assert move.board
        return "*" if move in legal else position.boards[move.board - 1][move.cell - 1]

    def in_threes(chars: Sequence[str]) -> str:
        return "   ".join(" ".join(chars[start : start + 3]) for start in (0, 3, 6))

    lines = ["   " + in_threes("012345678")]
    for row in range(9):
        if row in (3, 6):
            lines.append("")
        lines.append(f"{row}  " + in_threes([cell(row, column) for column in range(9)]))
    return lines
