"""How each notation spells a move."""

from collections.abc import Iterator
from typing import NamedTuple

from games.notation.record import Notation
from games.notation.titles import PLAIN_MOVES
from games.notation.tokens import Kind, Token
from games.rules import Mark, Move
from games.rules.marks import SQUARES

_LOOK_ALIKES = str.maketrans("авсеніхо×", "abcehixox")


def _on_grid(row: int, column: int) -> Move:
    """Rows and columns of the whole grid count from 0 at the top left."""
    return Move(row // 3 * 3 + column // 3 + 1, row % 3 * 3 + column % 3 + 1)


_GRID = [(row, column) for row in range(9) for column in range(9)]


class Spelling(NamedTuple):
    notation: Notation
    kind: Kind
    # By their letters and digits alone, in lower case.
    moves: dict[str, Move]
    is_classic: bool = False

    def move(self, token: Token) -> Move | None:
        if token.kind is not self.kind:
            return None
        text = token.text
        if token.kind is Kind.DASHED:
            return self.moves.get(text[0] + text[-1])
        return self.moves.get(text.lower().translate(_LOOK_ALIKES).replace(" ", ""))

    def tokens(self, body: list[Token]) -> list[Token]:
        """The body as this spelling sees it: one token for each move and each move number."""
        if self.notation is Notation.CODINGAME:
            body = [token for token in body if token.kind is not Kind.NO_MOVE]
        if self.kind is Kind.DIGITS and not self.is_classic:
            return list(_paired(body))
        return body


_BOARD_AND_CELL = {f"{board}{cell}": Move(board, cell) for board in SQUARES for cell in SQUARES}
_SPELLINGS = (
    Spelling(Notation.UTN, Kind.DASHED, _BOARD_AND_CELL),
    Spelling(Notation.UTN, Kind.DIGITS, {str(n): Move(None, n) for n in SQUARES}, is_classic=True),
    Spelling(Notation.UTN, Kind.DIGITS, _BOARD_AND_CELL),
    Spelling(Notation.CODINGAME, Kind.DIGITS, {f"{r}{c}": _on_grid(r, c) for r, c in _GRID}),
    Spelling(
        Notation.UPGN,
        Kind.LETTERED,
        {f"{'abcdefghi'[c]}{9 - r}": _on_grid(r, c) for r, c in _GRID},
    ),
    Spelling(
        Notation.UTTTAI,
        Kind.MARKED,
        {
            f"{mark}{index:0{width}}": Move(index // 9 + 1, index % 9 + 1)
            for mark in Mark
            for index in range(81)
            for width in (1, 2)
        },
    ),
)


def spellings_for(body: list[Token], notation: Notation | None) -> list[Spelling]:
    """The spellings worth trying, at least one."""
    kinds = [token.kind for token in body]
    if notation is None and Kind.NO_MOVE in kinds:
        notation = Notation.CODINGAME
    kind = next((kind for kind in kinds if kind in PLAIN_MOVES), None)
    if kind is None:
        kind = Kind.DIGITS if Kind.DIGITS in kinds else Kind.DASHED
    allowed = [spelling for spelling in _SPELLINGS if notation in (None, spelling.notation)]
    return [spelling for spelling in allowed if spelling.kind is kind] or allowed[:1]


def row_and_column(move: Move) -> tuple[int, int]:
    return next(square for square in _GRID if _on_grid(*square) == move)


def mark_on(token: Token) -> Mark | None:
    """Whose move the token says it is, in the one notation that says."""
    if token.kind is not Kind.MARKED:
        return None
    return Mark(token.text[0].lower().translate(_LOOK_ALIKES))


def _paired(body: list[Token]) -> Iterator[Token]:
    index = 0
    while index < len(body):
        pair = body[index : index + 2]
        first, second = pair[0], pair[-1]
        if len(pair) == 2 and first.line == second.line and all(map(_is_one_digit, pair)):
            yield first._replace(text=f"{first.text} {second.text}")
            index += 2
        else:
            yield first
            index += 1


def _is_one_digit(token: Token) -> bool:
    return token.kind is Kind.DIGITS and len(token.text) == 1
