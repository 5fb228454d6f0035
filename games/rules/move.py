from enum import StrEnum
from typing import NamedTuple

from games.rules.marks import SQUARES


class Reason(StrEnum):
    """Why a move is refused. Callers word these for their own readers."""

    UNREADABLE = "is not a move"
    OTHER_GAME = "belongs to the other kind of game"
    GAME_OVER = "comes after the end of the game"
    WRONG_BOARD = "is in the wrong board"
    BOARD_CLOSED = "is in a board that is already decided"
    CELL_TAKEN = "is on a taken cell"


class IllegalMove(ValueError):
    def __init__(self, move: object, reason: Reason, required_board: int | None = None) -> None:
        super().__init__(move, reason, required_board)
        self.move = move
        self.reason = reason
        self.required_board = required_board

    def __str__(self) -> str:
        if self.required_board:
            return f"{self.move} had to be in board {self.required_board}"
        return f"{self.move} {self.reason}"


class UnreadableMove(IllegalMove):
    """The text names no cell at all, whatever the position."""

    def __init__(self, text: object) -> None:
        super().__init__(text, Reason.UNREADABLE)
        self.args = (text,)


class Move(NamedTuple):
    """A cell of a small board, both counted 1–9 in reading order. Classic has no `board`."""

    board: int | None
    cell: int

    def __str__(self) -> str:
        return str(self.cell) if self.board is None else f"{self.board}-{self.cell}"

    @staticmethod
    def parse(text: str) -> "Move":
        try:
            return _BY_TEXT[text]
        except KeyError:
            raise UnreadableMove(text) from None


_BY_TEXT = {
    str(move): move
    for move in (Move(board, cell) for board in (None, *SQUARES) for cell in SQUARES)
}
