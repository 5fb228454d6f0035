"""Who stands where by puzzle rating: open accounts that have tried a puzzle."""

from django.db.models import Q, QuerySet

from accounts.models import Player
from puzzles.models import Solver


def listed() -> QuerySet[Solver]:
    """The best first. Of two equal ratings, the older account stands higher."""
    solvers = Solver.objects.filter(
        attempts__gt=0, player__kind=Player.Kind.ACCOUNT, player__is_active=True
    )
    return solvers.order_by("-rating", "player_id")


def rank_of(solver: Solver) -> int:
    above = Q(rating__gt=solver.rating) | Q(rating=solver.rating, player__lt=solver.player_id)
    return listed().filter(above).count() + 1
