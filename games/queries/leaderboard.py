"""Who stands where on a ladder: by rating, the established above the provisional."""

from collections.abc import Iterator
from datetime import timedelta
from math import ceil
from typing import NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import Player
from games.models import Rating, RatingChange

PAGE_SIZE = 50
BATCH = 500
ACTIVE_DAYS = 30
TREND_DAYS = 7

# Of two equal ratings, the older account stands higher.
_ORDER = ("-established", "-value", "player_id")


class Standing(NamedTuple):
    rank: int
    # With `player` loaded.
    rating: Rating
    # Points gained over the last week; None if the rating was not touched in it.
    trend: int | None


class LeaderboardPage(NamedTuple):
    standings: list[Standing]
    number: int
    pages: int
    players: int


class Leaderboard(NamedTuple):
    """People with open accounts and a rated game; with `active`, a recent one."""

    ladder: str
    active: bool = False

    def page(self, number: int = 1, size: int = PAGE_SIZE) -> LeaderboardPage:
        """A page past the last is empty."""
        players = self._listed().count()
        start = min((number - 1) * size, players)
        # The rows that are skipped are read from the index alone.
        ids = self._listed().order_by(*_ORDER).values("pk")[start : start + size]
        standings = list(_ranked(Rating.objects.filter(pk__in=ids), start + 1))
        return LeaderboardPage(standings, number, max(1, ceil(players / size)), players)

    def everyone(self) -> Iterator[Standing]:
        ids = list(self._listed().order_by(*_ORDER).values_list("pk", flat=True))
        for start in range(0, len(ids), BATCH):
            yield from _ranked(Rating.objects.filter(pk__in=ids[start : start + BATCH]), start + 1)

    def standing_of(self, player_id: int) -> Standing | None:
        for standing in _ranked(self._listed().filter(player=player_id), 1):
            return standing._replace(rank=self.rank_of(standing.rating))
        return None

    def rank_of(self, rating: Rating) -> int:
        """The rank of a rating that is listed."""
        above = Q(value__gt=rating.value) | Q(value=rating.value, player__lt=rating.player_id)
        above = above & Q(established=True) if rating.established else above | Q(established=True)
        return self._listed().filter(above).count() + 1

    def _listed(self) -> QuerySet[Rating]:
        ratings = Rating.objects.filter(ladder=self.ladder, last_played_at__isnull=False)
        if self.active:
            ratings = ratings.filter(last_played_at__gte=timezone.now() - timedelta(ACTIVE_DAYS))
        # Naming the few who are left out is cheaper than joining everyone who is not.
        unlisted = Player.objects.filter(Q(is_active=False) | Q(kind=Player.Kind.BOT))
        return ratings.exclude(player__in=unlisted.values("pk"))


def page_of(rank: int) -> int:
    return ceil(rank / PAGE_SIZE)


def _ranked(ratings: QuerySet[Rating], first_rank: int) -> Iterator[Standing]:
    this_week = RatingChange.objects.filter(
        player=OuterRef("player"),
        ladder=OuterRef("ladder"),
        created_at__gte=timezone.now() - timedelta(TREND_DAYS),
    )
    week_ago = Subquery(this_week.order_by("created_at", "id").values("before")[:1])
    rows = ratings.select_related("player").annotate(trend=F("value") - week_ago).order_by(*_ORDER)
    for rank, rating in enumerate(rows, first_rank):
        yield Standing(rank, rating, rating.trend)
