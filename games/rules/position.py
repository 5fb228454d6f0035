from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from games.rules.marks import (
    EMPTY,
    SQUARES,
    Line,
    Mark,
    Result,
    has_room_for_line,
    lines_of,
    outcome_of,
)
from games.rules.move import IllegalMove, Move, Reason
from games.rules.rule_sets import RuleSet, rule_set

Outcomes = tuple[Result | None, ...]


class ImpossiblePosition(ValueError):
    """The marks do not describe one position of the game."""


class Position(NamedTuple):
    """One moment of a game. `play` returns the next one and leaves this one as it is.

    Classic is a game with a single small board.
    """

    rules: RuleSet
    boards: tuple[str, ...]
    # Kept beside the marks: under the notebook rules a board may hold a line for each side.
    outcomes: Outcomes
    turn: Mark = Mark.X
    # The board that the next move must be in; None on a free move.
    target: int | None = None
    result: Result | None = None

    @classmethod
    def start(cls, rules: RuleSet | str) -> "Position":
        rules = rule_set(rules)
        count = 1 if rules.is_classic else 9
        return cls(rules, (EMPTY * 9,) * count, (None,) * count)

    @classmethod
    def arranged(
        cls,
        rules: RuleSet | str,
        boards: Sequence[str],
        turn: Mark,
        target: int | None,
        owners: Mapping[int, Mark] | None = None,
    ) -> "Position":
        """Set up a position from its marks, with no moves to say how it came about.

        `owners` says who won each board, by its number, that holds a line for each side.
        """
        start = cls.start(rules)
        marks = "".join(boards)
        if [len(grid) for grid in boards] != [9] * len(start.boards) or marks.strip("xo."):
            raise ImpossiblePosition(f"expected {len(start.boards)} × 9 cells of x, o or a dot")
        if marks.count(Mark.X) - marks.count(Mark.O) != (turn is Mark.O):
            raise ImpossiblePosition("the numbers of marks do not fit the side to move")
        owners = owners or {}
        for number, grid in enumerate(boards, 1):
            if lines_of(grid, Mark.X) and lines_of(grid, Mark.O) and number not in owners:
                raise ImpossiblePosition(f"both sides have a line in board {number}")
        outcomes = tuple(
            Result(owners[number]) if number in owners else outcome_of(grid)
            for number, grid in enumerate(boards, 1)
        )
        result = _result(start.rules, outcomes)
        position = cls(start.rules, tuple(boards), outcomes, turn, None, result)
        if target is not None and not start.rules.is_classic and target in position.open_boards():
            return position._replace(target=target)
        return position

    @classmethod
    def recorded(cls, rules: RuleSet | str, moves: Sequence[str]) -> "Position":
        """`replay`, several times as fast, for moves that were checked when they were played."""
        start = cls.start(rules)
        if not moves:
            return start
        boards, outcomes = list(start.boards), list(start.outcomes)
        for (board, cell), mark in zip(map(Move.parse, moves[:-1]), cycle(("x", "o"))):
            index = (board or 1) - 1
            boards[index] = grid = boards[index][: cell - 1] + mark + boards[index][cell:]
            if not outcomes[index] and grid.count(mark) >= 3:
                outcomes[index] = outcome_of(grid)
        turn = Mark.X if len(moves) % 2 else Mark.O
        return cls(start.rules, tuple(boards), tuple(outcomes), turn).play(moves[-1])

    @property
    def ply(self) -> int:
        """The number of moves played."""
        return len("".join(self.boards).replace(EMPTY, ""))

    def open_boards(self) -> tuple[int, ...]:
        """The boards that the next move may be in."""
        if self.result:
            return ()
        if self.target:
            return (self.target,)
        return tuple(filter(self.takes_marks, range(1, len(self.boards) + 1)))

    def takes_marks(self, board: int) -> bool:
        """Whether a player sent to this board would have to play in it."""
        return _takes_marks(self.rules, self.boards[board - 1], self.outcomes[board - 1])

    def legal_moves(self) -> list[Move]:
        return [
            Move(None if self.rules.is_classic else board, cell)
            for board in self.open_boards()
            for cell in SQUARES
            if self.boards[board - 1][cell - 1] == EMPTY
        ]

    def play(self, move: Move | str) -> "Position":
        if isinstance(move, str):
            move = Move.parse(move)
        index = self._board_index(move)
        rules, boards, outcomes, result = self.rules, self.boards, self.outcomes, None

        grid = boards[index][: move.cell - 1] + self.turn + boards[index][move.cell :]
        boards = (*boards[:index], grid, *boards[index + 1 :])
        if outcomes[index] is None and (outcome := outcome_of(grid)):
            outcomes = (*outcomes[:index], outcome, *outcomes[index + 1 :])
            result = _result(rules, outcomes)

        sends = not (result or rules.is_classic) and _takes_marks(
            rules, boards[move.cell - 1], outcomes[move.cell - 1]
        )
        target = move.cell if sends else None
        return Position(rules, boards, outcomes, self.turn.other, target, result)

    def winning_lines(self) -> tuple[Line, ...]:
        """The lines that won the game: of boards, or of cells in classic."""
        if self.result is None or self.result is Result.DRAW:
            return ()
        winner = Mark(self.result)
        if self.rules.is_classic:
            return lines_of(self.boards[0], winner)
        return lines_of(_boards_held(self.rules, self.outcomes, winner), winner)

    def final_lines(self) -> tuple[tuple[Result, Line], ...]:
        """The lines that ended the game, each with its owner. A draw has one for each side,
        unless it has none; a line of drawn boards alone is both sides' at once."""
        if self.result is not Result.DRAW:
            return tuple((self.result, line) for line in self.winning_lines() if self.result)
        owners: dict[Line, Result] = {}
        for mark in () if self.rules.is_classic else Mark:
            for line in lines_of(_boards_held(self.rules, self.outcomes, mark), mark):
                owners[line] = Result.DRAW if line in owners else Result(mark)
        return tuple((owner, line) for line, owner in owners.items())

    def can_still_win(self, mark: Mark) -> bool:
        """Whether `mark` could come to hold a line, or the most boards where that counts."""
        if self.rules.is_classic:
            return has_room_for_line(self.boards[0], mark)
        # A board that cannot be won can still be drawn, which under "both" is as good.
        best_case = tuple(
            Result(mark)
            if outcome is None
            and (self.rules.drawn_boards_count_for_both or has_room_for_line(grid, mark))
            else outcome
            for grid, outcome in zip(self.boards, self.outcomes, strict=True)
        )
        if self.rules.most_boards_win and _leader(best_case) is Result(mark):
            return True
        return bool(lines_of(_boards_held(self.rules, best_case, mark), mark))

    def deciding_count(self) -> tuple[int, int] | None:
        """The boards of each side, the greater number first, if the game ended by counting them."""
        if not (self.result and self.rules.most_boards_win) or self.final_lines():
            return None
        counts = self.outcomes.count(Result.X), self.outcomes.count(Result.O)
        return max(counts), min(counts)

    def _board_index(self, move: Move) -> int:
        """Where in `boards` the move goes, once it is known to be legal."""
        board = 1 if move.board is None else move.board
        if board not in SQUARES or move.cell not in SQUARES:
            raise IllegalMove(move, Reason.UNREADABLE)
        if (move.board is None) != self.rules.is_classic:
            raise IllegalMove(move, Reason.OTHER_GAME)
        if self.result:
            raise IllegalMove(move, Reason.GAME_OVER)
        if self.target and board != self.target:
            raise IllegalMove(move, Reason.WRONG_BOARD, self.target)
        if self.boards[board - 1][move.cell - 1] != EMPTY:
            raise IllegalMove(move, Reason.CELL_TAKEN)
        if self.rules.closes_won_boards and self.outcomes[board - 1]:
            raise IllegalMove(move, Reason.BOARD_CLOSED)
        return board - 1


def replay(rules: RuleSet | str, moves: Iterable[Move | str]) -> Position:
    position = Position.start(rules)
    for move in moves:
        position = position.play(move)
    return position


@lru_cache(maxsize=4096)
def position_after(rules: str, transcript: str) -> Position:
    """`replay` for moves joined by spaces. A running game pays for its newest move alone."""
    if not transcript:
        return Position.start(rules)
    earlier, _, last = transcript.rpartition(" ")
    return position_after(rules, earlier).play(last)


def _takes_marks(rules: RuleSet, grid: str, outcome: Result | None) -> bool:
    return outcome is None if rules.closes_won_boards else EMPTY in grid


def _boards_held(rules: RuleSet, outcomes: Outcomes, mark: Mark) -> str:
    """The big board as a grid that shows only the boards that count for `mark`."""
    held = {Result(mark), Result.DRAW} if rules.drawn_boards_count_for_both else {Result(mark)}
    return "".join(mark if outcome in held else EMPTY for outcome in outcomes)


def _result(rules: RuleSet, outcomes: Outcomes) -> Result | None:
    if rules.is_classic:
        return outcomes[0]
    winners = [mark for mark in Mark if lines_of(_boards_held(rules, outcomes, mark), mark)]
    if len(winners) == 1:
        return Result(winners[0])
    if not (winners or all(outcomes)):
        return None
    return _leader(outcomes) if rules.most_boards_win and not winners else Result.DRAW


def _leader(outcomes: Outcomes) -> Result:
    """The side with more boards."""
    lead = outcomes.count(Result.X) - outcomes.count(Result.O)
    return Result.X if lead > 0 else Result.O if lead < 0 else Result.DRAW
