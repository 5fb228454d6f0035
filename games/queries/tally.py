"""A player's games, counted by kind from an index alone."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.db.models import Count

from games.models import Game, Status
from games.rules import BOTS_LADDER, RULE_SETS, Mark

# Filter it to the games of one seat.
KINDS: Any = Game.objects.values_list("status", "voided", "rules", "rated", "result").annotate(
    games=Count("*")
)

Kinds = Iterable[tuple[str, bool, str, bool, str, int]]


class Tally:
    def __init__(self, as_x: Kinds, as_o: Kinds) -> None:
        # Those that count: by ladder, whether rated, the player's side, and result.
        self.games = Counter[tuple[str, bool, Mark, str]]()
        self.has_voided = self.has_running = False
        for mark, kinds in zip(Mark, (as_x, as_o), strict=True):
            for status, voided, rules, rated, result, count in kinds:
                self.has_voided |= voided
                self.has_running |= status == Status.PLAYING
                if status == Status.FINISHED and not voided:
                    self.games[RULE_SETS[rules].ladder, rated, mark, result] += count

    def set_apart(self, on_bots_ladder: "Tally") -> None:
        """The index has the rules alone, and they do not tell the bots' ladder from another."""
        for (ladder, rated, mark, result), count in on_bots_ladder.games.items():
            if rated:
                self.games[ladder, rated, mark, result] -= count
                self.games[BOTS_LADDER, rated, mark, result] += count
