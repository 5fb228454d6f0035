"""What a puzzle's page shows: the task, and the board with the moves revealed so far."""

from functools import cached_property
from itertools import accumulate
from random import Random
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.grid import render_board
from games.board.pointers import Pointer
from games.rules import Mark, Move, Position
from puzzles.models import Attempt, Puzzle
from puzzles.solution import Goal, Verdict


def task(puzzle: Puzzle) -> str:
    values = {"mark": puzzle.start.turn.upper(), "count": puzzle.length}
    if puzzle.goal == Goal.SAVE:
        return _("Save the game for %(mark)s") % values
    words = ngettext(
        "Win in %(count)d move as %(mark)s", "Win in %(count)d moves as %(mark)s", puzzle.length
    )
    return words % values


class LineMove(NamedTuple):
    number: int
    move: str
    mark: Mark
    is_wrong: bool


class AttemptView:
    """An attempt as its page shows it. It holds no move of the solution that is still secret."""

    def __init__(self, attempt: Attempt, at: int | None = None) -> None:
        """`at` is how many moves of the line to show played. By default, all."""
        self.attempt, self.puzzle = attempt, attempt.puzzle
        self.answer = attempt.detour_answer
        self.is_wrong = bool(self.answer and self.answer.verdict.is_mistake)
        self.line = attempt.path
        if self.answer and self.is_wrong:
            self.line += [attempt.detour, *self.answer.line]
        self.positions = list(accumulate(self.line, Position.play, initial=self.puzzle.start))
        self.at = len(self.line) if at is None else min(at, len(self.line))
        self.side = self.puzzle.start.turn

    @cached_property
    def state(self) -> str:
        attempt = self.attempt
        if attempt.is_complete:
            return "revealed" if attempt.is_revealed else "complete"
        if self.answer:
            return "wrong" if self.is_wrong else "slower"
        if attempt.shows_hint:
            return "hint"
        return "going" if attempt.path else "start"

    @property
    def awaits_move(self) -> bool:
        return self.state not in ("complete", "revealed", "wrong")

    @property
    def moves_left(self) -> int:
        return self.puzzle.length - (len(self.attempt.path) + 1) // 2

    @property
    def refutation(self) -> str:
        """The opponent's answer to the wrong move, unless that move ended the game."""
        return self.answer.line[0] if self.answer and self.answer.line else ""

    @property
    def loses_in(self) -> int:
        """How many moves the opponent makes after the wrong one."""
        return (len(self.answer.line) + 1) // 2 if self.answer else 0

    @property
    def steps(self) -> list[LineMove]:
        wrong = len(self.attempt.path) if self.is_wrong else None
        return [
            LineMove(index + 1, move, self.positions[index].turn, index == wrong)
            for index, move in enumerate(self.line)
        ]

    @property
    def transcript(self) -> str:
        """From the empty board to the end of the line."""
        return " ".join([self.puzzle.moves, *self.line])

    @property
    def ply(self) -> int:
        return self.positions[self.at].ply

    @property
    def board(self) -> SafeString:
        return self._board(self.at, playable=self.awaits_move and self.at == len(self.line))

    def frames(self, first: int) -> list[SafeString]:
        """The boards to pass through on the way to `board`, from `first` moves into the line."""
        frames = [self._board(at) for at in range(first, self.at)]
        if self.state == "slower":
            moves = [*self.transcript.split(), self.attempt.detour]
            frames.append(render_board(self.positions[-1].play(moves[-1]), moves=moves))
        return frames

    @property
    def pointers(self) -> list[Pointer]:
        if self.is_wrong:
            is_played = self.at > len(self.attempt.path)
            return [Pointer(Move.parse(self.attempt.detour), "bad")] if is_played else []
        if self.at < len(self.line):
            return []
        if self.attempt.shows_hint:
            return [Pointer(Move.parse(move)) for move in self.hinted_moves]
        return [Pointer(Move.parse(self.attempt.detour), "other")] if self.answer else []

    @cached_property
    def hinted_moves(self) -> list[str]:
        """The best move and one other, unless there are no more than these."""
        solution, path = self.puzzle.solution, self.attempt.path
        moves = [str(move) for move in self.positions[len(path)].legal_moves()]
        others = [move for move in moves if solution.answer(path, move).verdict is not Verdict.BEST]
        Random(self.puzzle.id).shuffle(others)
        return sorted([solution.best_move(path), *others[: len(moves) > 2]])

    def _board(self, at: int, *, playable: bool = False) -> SafeString:
        moves = [*self.puzzle.moves.split(), *self.line[:at]]
        # Where a line stops, a highlighted board would invite a move.
        show_open = playable or at < len(self.line)
        return render_board(self.positions[at], moves=moves, playable=playable, show_open=show_open)
