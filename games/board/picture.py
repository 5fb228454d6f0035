"""A position as one small SVG, for lists and diagrams."""

from collections.abc import Sequence
from functools import partial

from django.utils.safestring import SafeString

from games.board.fragments import cache_html, current_language, fill, fragment, join
from games.board.grid import strike, strikes, winning_line
from games.rules import Move, Position, Result
from games.rules.marks import EMPTY, Line

# In the units of a 900 × 900 SVG.
BOARD, INSET = 300, 18
CELL = (BOARD - 2 * INSET) // 3


def render_picture(
    position: Position, *, moves: Sequence[str] = (), is_over: bool = False, show_open: bool = False
) -> SafeString:
    """`moves` led to the position. The last is highlighted, unless the game `is_over`.

    The picture is hidden from screen readers: say in words beside it what it shows.
    """
    language = current_language()
    draw = partial(draw_shape, language=language)
    is_classic = position.rules.is_classic
    last_move = Move.parse(moves[-1]) if moves and not is_over else None
    is_running = bool(last_move) and not position.result
    under, over = [], []
    if show_open and not is_classic:
        under += [draw("open", board) for board in position.open_boards()]
    for number, (grid, outcome) in enumerate(
        zip(position.boards, position.outcomes, strict=True), 1
    ):
        board = None if is_classic else number
        over += [
            draw(mark, board, cell)
            for cell, mark in enumerate(grid, 1)
            if mark != EMPTY and (board, cell) != last_move
        ]
        if board and outcome:
            takes_marks = is_running and position.takes_marks(board)
            owner = draw_owner(position, board, moves, takes_marks=takes_marks, language=language)
            (under if takes_marks else over).append(owner)
    # On top, where a board that it has closed does not cover it.
    if last_move:
        mark = draw(position.turn.other, *last_move)
        frame = fragment("games/board/picture.html#last", language, mark=position.turn.other)
        over.append(fill(frame, shapes=draw("last", *last_move) + mark))
    frame = fragment(
        "games/board/picture.html#picture",
        language,
        is_classic=is_classic,
        strikes=strikes(position),
    )
    return fill(frame, under=join(under), over=join(over))


def draw_owner(
    position: Position, board: int, moves: Sequence[str], *, takes_marks: bool, language: str
) -> SafeString:
    """A decided board: to lie under its marks while it takes more, and else to cover them."""
    line = winning_line(position, board, moves)
    return _draw_decided(board, position.outcomes[board - 1], line, takes_marks, language)


@cache_html()
def _draw_decided(
    board: int, outcome: Result | None, line: Line | None, takes_marks: bool, language: str
) -> SafeString:
    x, y, size = square_of(board, None)
    frame = fragment(
        "games/board/picture.html#decided",
        language,
        outcome=outcome,
        takes_marks=takes_marks,
        x=x,
        y=y,
        size=size,
    )
    return fill(frame, line=strike(line) if line else "")


@cache_html()
def draw_shape(
    shape: str, board: int | None, cell: int | None = None, *, language: str
) -> SafeString:
    x, y, size = square_of(board, cell)
    return fragment("games/board/picture.html#shape", language, shape=shape, x=x, y=y, size=size)


def square_of(board: int | None, cell: int | None) -> tuple[int, int, int]:
    """The corner and the size of a small board, of a cell in one, or of a classic cell."""
    row, column = divmod((board or cell or 1) - 1, 3)
    x, y = column * BOARD + INSET, row * BOARD + INSET
    if board is None or cell is None:
        return x, y, 3 * CELL
    row, column = divmod(cell - 1, 3)
    return x + column * CELL, y + row * CELL, CELL
