"""Move numbers with no dot, as in the first column of a table."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from games.notation.titles import MOVES, PLAIN_MOVES
from games.notation.tokens import Kind, Token

_CELL_KINDS = MOVES | {Kind.RESULT}
# A number, then one move of two digits or two moves of one or two.
_WIDTHS = (3, 5)


def with_row_numbers(lines: Iterable[list[Token]]) -> Iterator[list[Token]]:
    expected = None
    for line, following in pairwise(chain(lines, [[]])):
        number = _row_number(line)
        if number and (number == expected or (number == 1 and _opens_a_table(line, following))):
            expected = number + 1
            yield [line[0]._replace(kind=Kind.NUMBER, text=str(number)), *line[1:]]
        else:
            expected = None if line else expected
            yield line


def _row_number(line: list[Token]) -> int | None:
    is_row = len(line) > 1 and line[0].kind is Kind.DIGITS and line[1].kind in MOVES
    return line[0].number if is_row and all(token.kind in _CELL_KINDS for token in line) else None


def _opens_a_table(line: list[Token], following: list[Token]) -> bool:
    """Among bare digits, a 1 is a move unless a 2 stands under it."""
    return line[1].kind in PLAIN_MOVES or (len(line) in _WIDTHS and _row_number(following) == 2)
