"""Move numbers with no dot, as in the first column of a table."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, pairwise

from games.notation.titles import MOVES, PLAIN_MOVES
from games.notation.tokens import STRIDE, Kind, Token

_CELL_KINDS = MOVES | {Kind.RESULT}
# A number, then one move of two digits or two moves of one or two.
_WIDTHS = (3, 5)
# More than any game has.
_SAMPLED_ROWS = 100


def with_row_numbers(lines: Iterable[list[Token]]) -> Iterator[list[Token]]:
    expected = None
    for are_rows, group in groupby(lines, key=_is_row):
        if not are_rows:
            yield from group
            continue
        rows = list(islice(group, _SAMPLED_ROWS))
        is_counted = _counts_its_rows(rows)
        for row in chain(rows, group):
            number, is_plain = row[0].number, row[1].kind in PLAIN_MOVES
            if is_counted or (is_plain and number in (1, expected)):
                expected = number + 1
                yield [row[0]._replace(kind=Kind.NUMBER, text=str(number)), *row[1:]]
            else:
                yield row


def _is_row(line: list[Token]) -> bool:
    is_numbered = 1 < len(line) < STRIDE and line[0].kind is Kind.DIGITS and line[1].kind in MOVES
    return is_numbered and all(token.kind in _CELL_KINDS for token in line)


def _counts_its_rows(rows: list[list[Token]]) -> bool:
    """Among bare digits, a first column is moves unless it runs 1, 2, 3 down an even table."""
    numbers = [row[0].number for row in rows]
    widths = [sum(token.kind in MOVES for token in row) for row in rows]
    is_even = widths[0] in _WIDTHS and max(widths) == widths[0]
    is_run = all(number in (1, above + 1) for above, number in pairwise(numbers))
    return numbers[:2] == [1, 2] and is_even and is_run
