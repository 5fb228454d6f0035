"""Reads: which puzzle comes next, a player's progress, and the leaderboard."""

import random
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.core.paginator import Page
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.browse.queries.profiles import RatingPoint
from games.models import Game, Status
from games.rules import RULE_SETS
from puzzles.models import Attempt, Outcome, Puzzle, Solver
from puzzles.themes import THEMES, Theme

# The next puzzle is drawn from this many on each side of the player's rating.
NEIGHBOURS = 8
# A candidate is left out if its rating is this much further away than the nearest one's.
SPREAD = 100
MAX_HISTORY = 200
# Fewer attempts than this say nothing of a theme.
MIN_THEME_ATTEMPTS = 5
# Older games are not read to find a player's rules.
RECENT = timedelta(days=90)


def untried_id(solver: Solver, rules: str, theme: str) -> str | None:
    """The puzzle of this kind that Next has offered, or else one that was left half done."""
    untried = Attempt.objects.filter(
        Q(is_offered=True) | ~Q(transcript=""),
        player=solver.pk,
        number=None,
        puzzle__rules=rules,
        puzzle__themes__contains=theme,
    ).exclude(puzzle=solver.run_puzzle_id)
    # The oldest, which no later offer under another theme can displace.
    return untried.order_by("-is_offered", "pk").values_list("puzzle", flat=True).first()


def unseen_id(solver: Solver, rules: str, theme: str, preferred: Sequence[str] = ()) -> str | None:
    """The first of `preferred` that is unseen and of this kind, or else one near the rating."""
    unseen = _unseen(solver.pk, rules).filter(themes__contains=theme)
    unseen = unseen.exclude(pk=solver.run_puzzle_id)
    if fitting := set(unseen.filter(pk__in=preferred).values_list("id", flat=True)):
        return min(fitting, key=preferred.index)
    ratings = unseen.values_list("id", "rating")
    near = [
        *ratings.filter(rating__gte=solver.rating).order_by("rating")[:NEIGHBOURS],
        *ratings.filter(rating__lt=solver.rating).order_by("-rating")[:NEIGHBOURS],
    ]
    gaps = {name: abs(value - solver.rating) for name, value in near}
    close = sorted(name for name, gap in gaps.items() if gap <= min(gaps.values()) + SPREAD)
    # Seeded, so that two requests at once choose alike, and dropping a cookie draws no other.
    return random.Random(f"{solver.pk} {solver.attempts}").choice(close) if close else None


def easiest_from(rating: int, player_id: int, rules: str) -> str | None:
    """One of the easiest unseen puzzles that are rated at least so high."""
    harder = _unseen(player_id, rules).filter(rating__gte=rating).order_by("rating")
    found = list(harder.values_list("id", flat=True)[:NEIGHBOURS])
    return random.choice(found) if found else None


def rules_played(player_id: int) -> str | None:
    """The puzzles' rule set that is nearest to the player's last game of Ultimate."""
    finished = Game.with_private.of(player_id, status=Status.FINISHED)
    games = finished.filter(~Q(rules="classic"), ended_at__gt=timezone.now() - RECENT)
    latest = games.order_by("-ended_at").values_list("rules", flat=True)
    return RULE_SETS[rules].ladder if (rules := latest.first()) else None


def solver_of(player_id: int | None) -> Solver:
    """Their row, or an unsaved one for whoever has tried nothing yet."""
    found = Solver.objects.filter(pk=player_id) if player_id else []
    return next(iter(found), None) or Solver(pk=player_id)


def _unseen(player_id: int | None, rules: str) -> QuerySet[Puzzle]:
    puzzles = Puzzle.objects.filter(rules=rules)
    if not player_id:
        return puzzles
    return puzzles.filter(~Exists(Attempt.objects.filter(player=player_id, puzzle=OuterRef("pk"))))


class ThemeScore(NamedTuple):
    theme: Theme
    attempts: int
    solved: int

    @property
    def percent(self) -> int:
        return round(100 * self.solved / self.attempts) if self.attempts else 0


def attempt_at(puzzle: Puzzle, player_id: int | None) -> Attempt:
    """Their attempt, or an unsaved one that stands at the start."""
    found = Attempt.objects.filter(player=player_id, puzzle=puzzle).first() if player_id else None
    attempt = found or Attempt(player_id=player_id or 0)
    attempt.puzzle = puzzle
    return attempt


def rating_history(player_id: int) -> list[RatingPoint]:
    latest = _rated(player_id).order_by("-number")[:MAX_HISTORY]
    steps = list(latest.values_list("rated_at", "rating_before", "rating_after"))[::-1]
    points = [(at, before) for at, before, _after in steps[:1]]
    return [RatingPoint._make(each) for each in points + [(at, after) for at, _, after in steps]]


def theme_scores(player_id: int | None) -> dict[str, ThemeScore]:
    attempts, solved = Counter[str](), Counter[str]()
    groups = _rated(player_id).values_list("puzzle__themes", "outcome").annotate(Count("pk"))
    for themes, outcome, count in groups:
        for key in themes.split():
            attempts[key] += count
            solved[key] += count * (outcome == Outcome.SOLVED)
    return {key: ThemeScore(theme, attempts[key], solved[key]) for key, theme in THEMES.items()}


def strongest_and_weakest(scores: list[ThemeScore]) -> tuple[ThemeScore, ThemeScore] | None:
    judged = [score for score in scores if score.attempts >= MIN_THEME_ATTEMPTS]
    judged.sort(key=lambda score: score.percent)
    return (judged[-1], judged[0]) if judged and judged[0].percent < judged[-1].percent else None


def failures(player_id: int | None) -> QuerySet[Attempt]:
    """The puzzles still to be solved without a fault, the longest waiting first."""
    return _rated(player_id).filter(failed_at__isnull=False).order_by("failed_at", "pk")


def next_failure(player_id: int, after: str = "") -> Attempt | None:
    """The longest waiting, or the one after the puzzle `after`, going round them all in turn."""
    others = failures(player_id).exclude(puzzle=after).select_related("puzzle")
    if not after:
        return others.first()
    in_turn = others.order_by("puzzle")
    return in_turn.filter(puzzle__gt=after).first() or in_turn.first()


def _rated(player_id: int | None) -> QuerySet[Attempt]:
    if not player_id:
        return Attempt.objects.none()
    return Attempt.objects.filter(player=player_id, number__isnull=False)


def leaderboard() -> QuerySet[Solver]:
    """Open accounts that have tried a puzzle, the best first.

    Equal ratings share a rank, and the older account is listed first.
    """
    solvers = Solver.objects.filter(
        attempts__gt=0, player__kind=Player.Kind.ACCOUNT, player__is_active=True
    )
    return solvers.order_by("-rating", "player_id")


def rank_of(solver: Solver) -> int:
    return leaderboard().filter(rating__gt=solver.rating).count() + 1


def ranked(page: "Page[Solver]") -> list[tuple[int, Solver]]:
    # A tie may have begun on an earlier page.
    ranks = {page[0].rating: rank_of(page[0])} if page else {}
    places = enumerate(page, page.start_index())
    return [(ranks.setdefault(solver.rating, place), solver) for place, solver in places]
