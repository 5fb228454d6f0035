"""The board as buttons, to be put inside a form. Each submits its `move`."""

from collections.abc import Sequence
from functools import cache, lru_cache

from django.utils.safestring import SafeString

from games.board.fragments import cache_html, current_language, fill, fragment, join
from games.rules import Move, Position, Result
from games.rules.marks import EMPTY, SQUARES, Line, lines_of

ANY_BOARD = "any"


def render_board(
    position: Position,
    *,
    moves: Sequence[str] = (),
    playable: bool = False,
    editable: bool = False,
    show_open: bool = True,
    language: str | None = None,
) -> SafeString:
    """`moves` led to the position, if known. Without `show_open`, the game is drawn as over.

    On an `editable` board every cell can be pressed, and only a board that must be played is open.
    """
    language = language or current_language()
    is_classic = position.rules.is_classic
    is_running = show_open and not position.result
    numbers = SQUARES[: len(position.boards)]
    taking_marks = tuple(filter(position.takes_marks, numbers)) if is_running else ()
    open_boards = position.open_boards() if is_running else ()
    if editable and not position.target:
        open_boards = ()
    final_lines = position.final_lines() if position.result else ()
    struck = [number for _owner, line in final_lines for number in line]
    last_move = Move.parse(moves[-1]) if moves else None
    last_board, last_cell = (last_move.board or 1, last_move.cell) if last_move else (None, None)
    small_boards = []
    for number, grid, outcome in zip(numbers, position.boards, position.outcomes, strict=True):
        line = winning_line(position, number, moves) if outcome else None
        is_open, is_struck = number in open_boards, number in struck
        takes_marks = number in taking_marks
        last = last_cell if number == last_board else None
        sends = _targets(position, number, taking_marks) if playable and is_open else None
        # By position: keywords would double the size of the cache's key.
        small_boards.append(
            _small_board(
                language,
                None if is_classic else number,
                grid,
                outcome,
                line,
                is_open,
                is_struck,
                takes_marks,
                last,
                sends,
                editable,
            )
        )
    frame = fragment(
        "games/board/board.html#board",
        language,
        is_classic=is_classic,
        turn=position.turn,
        playable=playable and not position.result,
        strikes=strikes(position) if final_lines else (),
    )
    return fill(frame, ply=position.ply, boards=join(small_boards))


def strikes(position: Position) -> tuple[tuple[Result, str], ...]:
    return tuple((owner, strike(line)) for owner, line in position.final_lines())


@cache
def strike(line: Line) -> str:
    """An SVG path through three squares of a 900 × 900 grid, a little bent as a pen's would be."""
    (y1, x1), (y2, x2) = (divmod(square - 1, 3) for square in (line[0], line[2]))
    dx, dy = x2 - x1, y2 - y1
    overshoot, bend = 50, 7
    start = f"{x1 * 300 + 150 - dx * overshoot} {y1 * 300 + 150 - dy * overshoot}"
    middle = f"{(x1 + x2 + 1) * 150 + dy * bend} {(y1 + y2 + 1) * 150 - dx * bend}"
    end = f"{x2 * 300 + 150 + dx * overshoot} {y2 * 300 + 150 + dy * overshoot}"
    return f"M{start}Q{middle} {end}"


def winning_line(position: Position, board: int, moves: Sequence[str]) -> Line | None:
    """The line that won a small board. Under the notebook rules its owner may have made more
    since, and only the game's moves tell which came first."""
    outcome = position.outcomes[board - 1]
    lines = lines_of(position.boards[board - 1], outcome) if outcome else ()
    if len(lines) < 2:
        return lines[0] if lines else None
    prefix = str(board)
    return _first_completed(lines, "".join([move[-1] for move in moves if move[0] == prefix]))


@lru_cache(maxsize=4096)
def _first_completed(lines: tuple[Line, ...], cells: str) -> Line:
    """`cells` are in the order of play. Marks that were set up are not there, so come first."""
    return min(lines, key=lambda line: max(cells.find(str(cell)) for cell in line))


def _is_decided_by(cell: int, grid: str, outcome: Result) -> bool:
    before = grid[: cell - 1] + EMPTY + grid[cell:]
    return not lines_of(before, outcome)


def _targets(
    position: Position, board: int, taking_marks: tuple[int, ...]
) -> tuple[int | str | None, ...]:
    """For each cell of an open board, where playing it would send the opponent."""
    if position.rules.is_classic:
        return (None,) * 9
    sends = [cell if cell in taking_marks else ANY_BOARD for cell in SQUARES]
    # Only the cell that points at its own board can close the board that it points at.
    grid = position.boards[board - 1]
    may_close = grid.count(position.turn) >= 2 or grid.count(EMPTY) == 1
    if grid[board - 1] == EMPTY and may_close:
        sends[board - 1] = position.play(Move(board, board)).target or ANY_BOARD
    return tuple(sends)


@cache_html(megabytes=6)
def _small_board(
    language: str,
    number: int | None,
    grid: str,
    outcome: Result | None,
    line: Line | None,
    is_open: bool,
    is_struck: bool,
    takes_marks: bool,
    last_cell: int | None,
    sends: tuple[int | str | None, ...] | None,
    editable: bool,
) -> SafeString:
    cells = [
        _cell(language, number, cell, mark, cell == last_cell, True, sends[cell - 1])
        if sends and mark == EMPTY
        else _cell(language, number, cell, mark, cell == last_cell, editable, None)
        for cell, mark in enumerate(grid, 1)
    ]
    frame = fragment(
        "games/board/board.html#small_board",
        language,
        number=number,
        outcome=outcome,
        is_open=is_open,
        is_struck=is_struck,
        takes_marks=takes_marks,
        is_just_decided=bool(outcome and last_cell and _is_decided_by(last_cell, grid, outcome)),
    )
    return fill(frame, cells=join(cells), line=strike(line) if line else "")


@cache_html()
def _cell(
    language: str,
    board: int | None,
    cell: int,
    mark: str,
    is_last: bool,
    playable: bool,
    sends: int | str | None,
) -> SafeString:
    return fragment(
        "games/board/board.html#cell",
        language,
        move=Move(board, cell),
        mark=mark.strip(EMPTY),
        is_last=is_last,
        playable=playable,
        sends=sends,
    )
