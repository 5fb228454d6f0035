from django.db.models import F
from django.db.models.functions import Greatest
from django.utils import timezone

from games.rules import elo
from puzzles.models import Attempt, Outcome, Puzzle, Solver


def rate(solver: Solver, attempt: Attempt, outcome: Outcome) -> None:
    """A first attempt is a game between the player and the puzzle. The caller saves both rows."""
    puzzle, score = attempt.puzzle, int(outcome == Outcome.SOLVED)
    attempt.outcome, attempt.rated_at = outcome, timezone.now()
    attempt.rating_before, attempt.puzzle_rating = solver.rating, puzzle.rating

    after = elo.rating_after(puzzle.rating, puzzle.attempts, solver.rating, 1 - score)
    # As a change, since many may be finishing the daily puzzle at once.
    Puzzle.objects.filter(pk=puzzle.pk).update(
        rating=Greatest(F("rating") + (after - puzzle.rating), elo.LOWEST_RATING),
        attempts=F("attempts") + 1,
    )

    solver.rating = elo.rating_after(solver.rating, solver.attempts, puzzle.rating, score)
    solver.attempts += 1
    solver.solved += score
    attempt.number, attempt.rating_after = solver.attempts, solver.rating
