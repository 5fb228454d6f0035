"""Which puzzle comes next."""

import random
from datetime import date

from django.db.models import Exists, OuterRef, QuerySet

from games.rules import elo
from puzzles.models import Attempt, Puzzle, Solver, day_in_cycle

# Next draws from so many on each side of a rating, so that equals do not all get one puzzle.
NEIGHBOURS = 8
# Of those, it leaves out any that lies this much further off than the nearest.
SPREAD = 100


def next_id(player_id: int | None, rules: str, theme: str = "") -> str | None:
    """A puzzle that the player left half done, or else an unseen one near their rating."""
    rating = elo.INITIAL_RATING
    if player_id:
        begun = Attempt.objects.filter(
            player=player_id, number=None, puzzle__rules=rules, puzzle__themes__contains=theme
        )
        if found := begun.values_list("puzzle", flat=True)[:1]:
            return str(found[0])
        rating = solver_of(player_id).rating
    unseen = _unseen(player_id, rules).filter(themes__contains=theme).values_list("id", "rating")
    near = [
        *unseen.filter(rating__gte=rating).order_by("rating")[:NEIGHBOURS],
        *unseen.filter(rating__lt=rating).order_by("-rating")[:NEIGHBOURS],
    ]
    gaps = {name: abs(value - rating) for name, value in near}
    close = [name for name, gap in gaps.items() if gap <= min(gaps.values()) + SPREAD]
    return random.choice(close) if close else None


def easiest_from(rating: int, player_id: int, rules: str) -> str | None:
    """One of the easiest unseen puzzles that are rated at least so high."""
    harder = _unseen(player_id, rules).filter(rating__gte=rating).order_by("rating")
    found = list(harder.values_list("id", flat=True)[:NEIGHBOURS])
    return random.choice(found) if found else None


def daily(today: date) -> Puzzle | None:
    return next(iter(Puzzle.objects.filter(day=day_in_cycle(today))), None)


def solver_of(player_id: int | None) -> Solver:
    """Their row, or an unsaved one for whoever has tried nothing yet."""
    return next(iter(Solver.objects.filter(pk=player_id) if player_id else ()), None) or Solver()


def _unseen(player_id: int | None, rules: str) -> QuerySet[Puzzle]:
    puzzles = Puzzle.objects.filter(rules=rules)
    if not player_id:
        return puzzles
    return puzzles.filter(~Exists(Attempt.objects.filter(player=player_id, puzzle=OuterRef("pk"))))
