"""A complete review, arranged for its page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from games.display import picture
from games.display.advice import Step, percent, steps
from games.display.chances_chart import ChancesChart, Column
from games.display.pointers import Pointer
from games.engine import review
from games.engine.review import Mistake, Severity
from games.models import Review
from games.queries.fair_play import Guard
from games.queries.reviews import verdict_of
from games.rules import Mark, Move, Position

LINE_SHOWN = 6
SEVERITY_NAMES = {
    Severity.INACCURACY: pgettext_lazy("a bad move", "Inaccuracy"),
    Severity.MISTAKE: pgettext_lazy("a bad move", "Mistake"),
    Severity.BLUNDER: pgettext_lazy("a bad move", "Blunder"),
}
SEVERITY_TOTALS = {
    Severity.INACCURACY: _("Inaccuracies"),
    Severity.MISTAKE: _("Mistakes"),
    Severity.BLUNDER: _("Blunders"),
}


@dataclass(frozen=True)
class Slip:
    """A mistake, with the position in which it was made and its place on the chart."""

    mistake: Mistake
    position: Position
    previous_move: Move | None
    column: Column
    guard: Guard

    @property
    def name(self) -> StrOrPromise:
        return SEVERITY_NAMES[self.mistake.severity]

    @property
    def chances(self) -> tuple[int, int]:
        return percent(self.mistake.before), percent(self.mistake.after)

    @property
    def line(self) -> list[Step]:
        line = self.guard.cut(self.position, self.mistake.line[:LINE_SHOWN])
        return steps(line, self.mistake.mark)

    @property
    def picture(self) -> SafeString:
        return picture.render_picture(self.position, show_open=True)

    @property
    def pointers(self) -> list[Pointer]:
        """For the picture."""
        return [
            Pointer(self.mistake.played, "bad", inset=picture.INSET),
            *(Pointer(move, inset=picture.INSET) for move in self.mistake.better),
        ]


class Side(NamedTuple):
    mark: Mark
    player: Player | None
    accuracy: int | None
    totals: Sequence[tuple[Severity, StrOrPromise, int]]
    slips: list[Slip]


class Report:
    def __init__(self, stored: Review) -> None:
        self.game = game = stored.game
        self.positions = review.positions(game.rules, game.moves)
        self.verdict = verdict_of(stored)
        self.was_forced = review.review_of_strategy(self.positions) is not None
        self.chart = ChancesChart(self.verdict.chances, game.ply)

    @cached_property
    def slips(self) -> list[Slip]:
        before, columns = [None, *map(Move.parse, self.game.moves)], self.chart.columns
        guard = Guard()
        return [
            Slip(each, self.positions[each.ply], before[each.ply], columns[each.ply + 1], guard)
            for each in self.verdict.mistakes
        ]

    @property
    def sides(self) -> list[Side]:
        return [self._side(Mark.X, self.game.x), self._side(Mark.O, self.game.o)]

    @property
    def proof(self) -> Column | None:
        ply = self.verdict.proved_at
        return None if ply is None else self.chart.columns[ply]

    def slips_of(self, mark: Mark) -> list[Slip]:
        return [slip for slip in self.slips if slip.mistake.mark is mark]

    def _side(self, mark: Mark, player: Player | None) -> Side:
        slips, accuracy = self.slips_of(mark), self.verdict.accuracy[mark]
        totals = [
            (severity, name, sum(slip.mistake.severity is severity for slip in slips))
            for severity, name in SEVERITY_TOTALS.items()
        ]
        return Side(mark, player, None if accuracy is None else round(accuracy), totals, slips)
