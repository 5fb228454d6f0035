"""What the board and the panel show of an exercise. Nothing here knows about chapters."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from django.utils.safestring import SafeString

from games.analysis.display.reasons import ReasonView, why_it_fails
from games.board import drawings
from games.board.drawings import Drawing
from games.board.grid import render_board
from games.board.pointers import Pointer
from games.engine.evaluation import Candidate
from games.engine.reasons import compare
from games.rules import LINES, Move, Position, Result, position_after
from games.rules.marks import has_room_for_line
from puzzles.course.exercises import Exercise

State = Literal["start", "hint", "wrong", "solved", "revealed"]
# A wrong move is played out up to its reason, if that comes within so many moves.
MOST_MOVES_SHOWN = 4


@dataclass(frozen=True)
class ExerciseView:
    exercise: Exercise
    state: State = "start"
    tried: Candidate | None = None

    @classmethod
    def after(cls, exercise: Exercise, tried: Candidate) -> "ExerciseView":
        return cls(exercise, "solved" if exercise.accepts(tried) else "wrong", tried)

    @cached_property
    def reason(self) -> ReasonView | None:
        """Why the tried move is wrong, or else why the exercise's mistake is."""
        if self._warning:
            return None
        exercise = self.exercise
        worse, better = exercise.outcome_of(exercise.mistake), self.tried or exercise.best
        if self.state == "wrong":
            worse, better = better, exercise.best
        found = compare(exercise.position, _line_of(worse), _line_of(better))
        return ReasonView(exercise.position, found) if found else None

    @property
    def why_wrong(self) -> str:
        exercise = self.exercise
        tried = self.tried or exercise.outcome_of(exercise.mistake)
        return self._warning or why_it_fails(exercise.position, self.reason, tried, exercise.best)

    @property
    def other_answers(self) -> list[Move]:
        accepted = filter(self.exercise.accepts, self.exercise.candidates)
        return sorted(each.move for each in accepted if each != self.tried)

    @property
    def hinted_moves(self) -> list[Move]:
        return sorted([self.exercise.best.move, self.exercise.mistake])

    @cached_property
    def line(self) -> tuple[Move, ...]:
        """The moves that are played on the board."""
        if self.tried is None:
            return ()
        if self.state != "wrong" or (self.reason and self.reason.reason.is_missed):
            return (self.tried.move,)
        length = len(self.reason.reason.line) if self.reason else 0
        return _line_of(self.tried)[: length if 2 <= length <= MOST_MOVES_SHOWN else 2]

    @property
    def board(self) -> SafeString:
        return self._board(len(self.line), playable=self.tried is None)

    @property
    def frames(self) -> list[SafeString]:
        """The boards on the way to `board`."""
        return [self._board(played) for played in range(1, len(self.line))]

    @property
    def pointers(self) -> list[Pointer | Drawing]:
        if self.tried is None:
            hinted = self.hinted_moves if self.state == "hint" else []
            return [Pointer(move, "hinted") for move in hinted]
        is_wrong = self.state == "wrong"
        shapes: list[Pointer | Drawing] = []
        # A right move shows what it gains, and a wrong one what it gives away.
        if self.reason and self.reason.reason.line == self.line[: len(self.reason.reason.line)]:
            shapes += self.reason.drawings(shows_moves=True)
        elif self._warning:
            shapes += _sending(self.tried.move, "bad")
        if not is_wrong:
            shapes += _double_threat(self.exercise.position, self.tried.move)
        shapes.append(Pointer(self.tried.move, "bad" if is_wrong else "best"))
        later = enumerate(self.line[1:], 2)
        return shapes + [Pointer(move, "step", str(number)) for number, move in later]

    @property
    def _warning(self) -> str:
        is_mistake = self.tried is None or self.tried.move == self.exercise.mistake
        return str(self.exercise.warning or "") if is_mistake else ""

    def _board(self, played: int, *, playable: bool = False) -> SafeString:
        moves = [*self.exercise.moves.split(), *map(str, self.line[:played])]
        return render_board(
            position_after(self.exercise.rules, " ".join(moves)),
            moves=moves,
            playable=playable,
            # After a wrong move, a highlighted board would invite another.
            show_open=self.state != "wrong" or played < len(self.line),
        )


class ExampleView(ExerciseView):
    """An exercise with its best move and its mistake side by side, and nothing to play."""

    @property
    def board(self) -> SafeString:
        return self._board(0)

    @property
    def pointers(self) -> list[Pointer | Drawing]:
        best, mistake = self.exercise.best.move, self.exercise.mistake
        shapes = self.reason.drawings(shows_moves=True) if self.reason else _sending(mistake, "bad")
        if not (self.reason and self.reason.reason.is_missed):
            shapes += _sending(best, "good")
        shapes += _double_threat(self.exercise.position, best)
        return [*shapes, Pointer(mistake, "bad", "?"), Pointer(best, "best", "!")]


def _line_of(candidate: Candidate) -> tuple[Move, ...]:
    return (candidate.move, *candidate.replies)


def _sending(move: Move, style: str) -> list[Drawing]:
    """The board that a move sends to, and the way there."""
    shapes = drawings.outline(move.cell, style), drawings.arrow(move, style)
    return [each for each in shapes if each.path]


def _double_threat(position: Position, move: Move) -> list[Drawing]:
    """The lines of boards that a move leaves one board short, if there are two or more."""
    mark, after = position.turn, position.play(move)
    held = {board for board, owner in enumerate(after.outcomes, 1) if owner is Result(mark)}
    winnable = {
        board
        for board, grid in enumerate(after.boards, 1)
        if not after.outcomes[board - 1] and has_room_for_line(grid, mark)
    }
    lines = [
        line
        for line in LINES
        if move.board in held.intersection(line)
        and len(held.intersection(line)) == 2
        and winnable.intersection(line)
    ]
    return [drawings.row_of_cells(None, line, "good") for line in lines] if len(lines) > 1 else []
