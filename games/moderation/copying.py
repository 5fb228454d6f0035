"""Finds the games in which a player may have copied an engine, from their stored reviews."""

from datetime import datetime

from django.core.cache import cache

from accounts.models import Player
from core.concurrency.executors import wait_for_queued_moves
from games.analysis.queries import verdict_of
from games.engine import copying
from games.models import Rating, RatingChange, Review
from games.rules import BOTS_LADDER, Mark

CACHE_SECONDS = 24 * 3600
# In iterations. Releases up to 1.1.0 searched for longer, and the limits do not fit their figures.
LONGEST_FIRST_SEARCH = 50_000


def copied_changes(rating: Rating, settled_at: datetime | None) -> list[int]:
    """The ids of the rating's changes that look won with an engine, if staff should see any."""
    # A bot is an engine, a guest is on no leaderboard, and anybody can play classic perfectly.
    if rating.player.kind != Player.Kind.ACCOUNT or rating.ladder in ("classic", BOTS_LADDER):
        return []
    if rating.games < copying.FEWEST_GAMES:
        return []
    changes = RatingChange.objects.in_force().filter(
        player=rating.player_id,
        ladder=rating.ladder,
        game__review__isnull=False,
        game__review__due_at=None,
    )
    if settled_at:
        changes = changes.filter(created_at__gt=settled_at)
    latest = changes.order_by("-created_at", "-id")[: copying.LATEST_GAMES]
    rows = list(latest.values_list("id", "before", "after", "game", "game__x"))
    if len(rows) < copying.FEWEST_GAMES:
        return []
    games = [
        copying.Played(
            change_id,
            points=after - before,
            figures=_figures(game_id)[Mark.X if x == rating.player_id else Mark.O],
        )
        for change_id, before, after, game_id, x in reversed(rows)
    ]
    return [game.id for game in copying.copied_games(games)]


def _figures(game_id: str) -> dict[Mark, copying.Figures]:
    """Cached, since every later check of either player needs them again."""
    key = f"copying-figures:{game_id}"
    figures: dict[Mark, copying.Figures] | None = cache.get(key)
    if figures is None:
        wait_for_queued_moves()
        review = Review.objects.select_related("game").get(game=game_id)
        if review.evaluations[review.game.opening]["iterations"] > LONGEST_FIRST_SEARCH:
            figures = dict.fromkeys(Mark, copying.Figures(moves=0, loss=0, mistakes=0))
        else:
            verdict = verdict_of(review)
            figures = {mark: copying.figures_of(verdict, mark) for mark in Mark}
        cache.set(key, figures, CACHE_SECONDS)
    return figures
