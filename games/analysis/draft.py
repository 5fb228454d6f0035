"""A position in the editor. It may be impossible, and then it can say why."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from django.utils.translation import gettext as _

from games.board.labels import SQUARE_NAMES
from games.notation import write_position
from games.notation.positions import split_position
from games.rules import ImpossiblePosition, Mark, Move, Position, Result, RuleSet
from games.rules.marks import EMPTY, SQUARES, lines_of, outcome_of


@dataclass
class Draft:
    rules: RuleSet
    boards: list[str]
    turn: Mark = Mark.X
    target: int | None = None
    # Who won each board, by its number, that holds a line for each side.
    owners: dict[int, Mark] = field(default_factory=dict)

    @classmethod
    def read(cls, rules: RuleSet, text: str = "") -> Self:
        """Raises `NotationError`."""
        if not text:
            return cls(rules, list(Position.start(rules).boards))
        grids, turn, target = split_position(text, rules)
        owners = {
            number: mark
            for number, grid in enumerate(grids, 1)
            for mark in Mark
            if mark.upper() in grid and mark.other.upper() not in grid
        }
        boards = [grid.lower() for grid in grids]
        return cls(rules, boards, turn, None if rules.is_classic else target, owners)

    def write(self) -> str:
        owners = [self.owners.get(number) for number in range(1, len(self.boards) + 1)]
        outcomes = tuple(Result(owner) if owner else None for owner in owners)
        return write_position(self.position._replace(outcomes=outcomes))

    def tap(self, move: Move, pen: str) -> None:
        """Put the pen's mark in a cell, or take it out if it is there."""
        index, cell = (move.board or 1) - 1, move.cell - 1
        grid = self.boards[index]
        self.boards[index] = grid[:cell] + (EMPTY if grid[cell] == pen else pen) + grid[cell + 1 :]
        self.turn = self._turn_by_count() or self.turn

    @property
    def position(self) -> Position:
        """What to draw. It can be played only if there are no `problems`."""
        owners = {number: mark for number, mark in self.owners.items() if number in self.disputed}
        try:
            position = Position.arranged(self.rules, self.boards, self.turn, None, owners)
        except ImpossiblePosition:
            outcomes = tuple(map(self._outcome, range(1, len(self.boards) + 1)))
            position = Position(self.rules, tuple(self.boards), outcomes, self.turn)
        return position._replace(target=None if position.result else self.target)

    @property
    def disputed(self) -> list[int]:
        """The boards with a line for each side, where the rules allow that."""
        allowed = not (self.rules.is_classic or self.rules.closes_won_boards)
        return [number for number in SQUARES if allowed and self._has_both_lines(number)]

    def problems(self) -> list[str]:
        """Why the position cannot be played."""
        return [*self._count_problems(), *self._line_problems(), *self._target_problems()]

    def warning(self) -> str:
        """Why no game can reach a position that can still be played. It may be miscopied."""
        return next(self._warnings(), "")

    def _count(self, mark: Mark) -> int:
        return "".join(self.boards).count(mark)

    def _turn_by_count(self) -> Mark | None:
        return {0: Mark.X, 1: Mark.O}.get(self._count(Mark.X) - self._count(Mark.O))

    def _has_both_lines(self, number: int) -> bool:
        return all(lines_of(self.boards[number - 1], mark) for mark in Mark)

    def _outcome(self, number: int) -> Result | None:
        if not self._has_both_lines(number):
            return outcome_of(self.boards[number - 1])
        owner = self.owners.get(number) if number in self.disputed else None
        return Result(owner) if owner else None

    def _count_problems(self) -> Iterator[str]:
        counts = {"x": self._count(Mark.X), "o": self._count(Mark.O)}
        turn = self._turn_by_count()
        if turn is None:
            words = _(
                "Marks on the board: X %(x)d, O %(o)d. X must have as many as O, or one more."
            )
            yield words % counts
        elif turn is not self.turn:
            words = _("Marks on the board: X %(x)d, O %(o)d. So it is %(mark)s’s turn.")
            yield words % {**counts, "mark": turn.upper()}

    def _line_problems(self) -> Iterator[str]:
        for number in filter(self._has_both_lines, range(1, len(self.boards) + 1)):
            board = {"board": SQUARE_NAMES[number]}
            if self.rules.is_classic:
                yield _("Both sides have a line, but the first line ends the game.")
                return
            if self.rules.closes_won_boards:
                words = _("Both sides have a line in the %(board)s board, but a won board closes.")
                yield words % board
            elif number not in self.owners:
                yield _("Both sides have a line in the %(board)s board. Say who won it.") % board
        outcomes = self.position.outcomes
        won = "".join(self.turn if each is Result(self.turn) else EMPTY for each in outcomes)
        if lines_of(self.boards[0] if self.rules.is_classic else won, self.turn):
            words = _("%(mark)s has already won, so %(other)s cannot have made the last move.")
            yield words % self._sides(self.turn)

    def _target_problems(self) -> Iterator[str]:
        position = self.position
        if position.target and not position.takes_marks(position.target):
            words = _("The %(board)s board takes no more marks. Choose another board to play in.")
            yield words % {"board": SQUARE_NAMES[position.target]}

    def _warnings(self) -> Iterator[str]:
        position, sides = self.position, self._sides(self.turn)
        if self.rules.is_classic or position.result:
            return
        last_cells = [cell for cell in SQUARES if self._sent_to(cell, self.turn)]
        if self.target and self.target not in last_cells:
            words = _(
                "%(other)s has no mark in a %(board)s cell, so nothing sent %(mark)s to that board."
            )
            yield words % {**sides, "board": SQUARE_NAMES[self.target]}
        if not self.target and last_cells and all(map(position.takes_marks, last_cells)):
            words = _(
                "No move by %(other)s gives %(mark)s a free move. Choose the board to play in."
            )
            yield words % sides
        for number in filter(position.takes_marks, SQUARES):
            for mark in Mark:
                is_there_now = mark is self.turn and number == self.target
                sent = self._sent_to(number, mark) - is_there_now
                played = self.boards[number - 1].count(mark)
                if played < sent:
                    words = _(
                        "%(other)s’s marks sent %(mark)s to the %(board)s board more often than"
                        " %(mark)s has played there. A mark may be missing or misplaced."
                    )
                    yield words % {**self._sides(mark), "board": SQUARE_NAMES[number]}

    def _sent_to(self, board: int, mark: Mark) -> int:
        """How many of the other side's marks point at this board."""
        return sum(grid[board - 1] == mark.other for grid in self.boards)

    @staticmethod
    def _sides(mark: Mark) -> dict[str, str]:
        return {"mark": mark.upper(), "other": mark.other.upper()}
