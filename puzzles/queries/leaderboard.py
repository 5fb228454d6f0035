"""Who stands where by puzzle rating: open accounts that have tried a puzzle."""

from django.core.paginator import Page
from django.db.models import QuerySet

from accounts.models import Player
from puzzles.models import Solver


def listed() -> QuerySet[Solver]:
    """The best first. Equal ratings share a rank, and the older account is listed first."""
    solvers = Solver.objects.filter(
        attempts__gt=0, player__kind=Player.Kind.ACCOUNT, player__is_active=True
    )
    return solvers.order_by("-rating", "player_id")


def rank_of(solver: Solver) -> int:
    return listed().filter(rating__gt=solver.rating).count() + 1


def ranked(page: "Page[Solver]") -> list[tuple[int, Solver]]:
    # A tie may have begun on an earlier page.
    ranks = {page[0].rating: rank_of(page[0])} if page else {}
    places = enumerate(page, page.start_index())
    return [(ranks.setdefault(solver.rating, place), solver) for place, solver in places]
