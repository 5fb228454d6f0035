"""Retrying a mistake from a review: the task, its hint, and the result of a tried move."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from django.utils.safestring import SafeString

from games.analysis.display import reasons
from games.analysis.display.evaluation import LineMove, line_moves
from games.analysis.display.reasons import ReasonView
from games.analysis.display.review import MistakeView
from games.board.drawings import Drawing
from games.board.grid import render_board
from games.board.pointers import Pointer
from games.engine import Candidate
from games.rules import Move

# How much of an unproved line is shown, unless it has a reason. A proved one is shown whole.
MOVES_PLAYED_OUT = 4
# A hint marks one good move among bad ones.
MOST_DECOYS = 2


@dataclass(frozen=True)
class RetryTask:
    mistake: MistakeView
    is_hinted: bool = False

    @property
    def board(self) -> SafeString:
        return render_board(self.mistake.position, moves=self.mistake.earlier_moves, playable=True)

    @property
    def hinted_moves(self) -> list[Move]:
        verdict = self.mistake.verdict
        wrong = [move for move, is_good in verdict.answers.items() if not is_good]
        # The same each time, or two hints would give the answer away.
        Random(verdict.ply).shuffle(wrong)
        decoys = [move for move in (*wrong, *verdict.doubtful) if move != verdict.played]
        return sorted([verdict.better[0], *decoys[:MOST_DECOYS]])

    @property
    def pointers(self) -> list[Pointer | Drawing]:
        if not self.is_hinted:
            return self.mistake.pointers
        hinted = (Pointer(move, "hinted") for move in self.hinted_moves)
        return [Pointer(self.mistake.verdict.played, "bad"), *hinted]


@dataclass(frozen=True)
class RetryResult:
    mistake: MistakeView
    tried: Candidate
    # "solved", "wrong" or "revealed".
    outcome: str

    @cached_property
    def reason(self) -> ReasonView | None:
        if self.outcome == "wrong":
            return self.mistake.reason_against(self.tried)
        return self.mistake.reason_for(self.tried)

    @property
    def why(self) -> str:
        if self.outcome == "wrong":
            return self.mistake.why_fails(self.tried)
        position, fault = self.mistake.position, self.mistake.reason_against(self.mistake.played)
        gain = reasons.why_it_works(position, self.reason, self.tried)
        return gain or reasons.what_it_avoids(position, fault, self.tried.move)

    @cached_property
    def line(self) -> list[LineMove]:
        line = (self.tried.move, *self.tried.replies)
        shown = line if self.tried.proved else line[: self._moves_to_show]
        return line_moves(
            self.mistake.guard.cut(self.mistake.position, shown), self.mistake.verdict.mark
        )

    @cached_property
    def frames(self) -> list[SafeString]:
        """The board after each move of the line."""
        position, moves, frames = self.mistake.position, list(self.mistake.earlier_moves), []
        for step in self.line:
            position, moves = position.play(step.move), [*moves, str(step.move)]
            frames.append(render_board(position, moves=moves))
        return frames

    @property
    def board(self) -> SafeString:
        return self.frames[-1]

    @property
    def pointers(self) -> list[Pointer | Drawing]:
        first = Pointer(self.tried.move, "bad" if self.outcome == "wrong" else "best")
        later = enumerate(self.line[1:], 2)
        steps = (Pointer(step.move, "step", str(number)) for number, step in later)
        return [*self._drawings, first, *steps]

    @property
    def _moves_to_show(self) -> int:
        """The line stops where its reason can be seen, but not before the reply."""
        if self.reason is None:
            return MOVES_PLAYED_OUT
        line = self.reason.reason.line
        return max(2, len(line) if line[0] == self.tried.move else 0)

    @property
    def _drawings(self) -> list[Pointer | Drawing]:
        if self.reason is None:
            return []
        line = self.reason.reason.line
        # "See why" shows the move that the game missed. A wrong try gives no answer away.
        is_missed_move_shown = self.reason.reason.is_missed and len(line) <= 2
        if is_missed_move_shown and self.tried.move == self.mistake.verdict.played:
            return [*self.reason.drawings(shows_moves=True), Pointer(line[0])]
        return [*self.reason.drawings(shows_moves=line[0] == self.tried.move)]
